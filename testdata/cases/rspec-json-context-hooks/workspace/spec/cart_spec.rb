require 'cart'

RSpec.describe 'coupons' do
  before(:context) { Cart.discount('SETUP') }
  it('stacks') {}
end

RSpec.describe Cart do
  after(:context) { Cart.discount('CLEANUP') }
  it('adds prices') { expect(Cart.total([1, 2])).to eq(3) }
end
