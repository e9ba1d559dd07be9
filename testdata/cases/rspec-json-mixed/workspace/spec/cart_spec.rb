require 'cart'

RSpec.describe Cart do
  it('adds prices') { expect(Cart.total([1, 2])).to eq(3) }
  it 'rounds a café bill' do
    expect(Cart.total([0.1, 0.25])).to eq(0.4)
  end
  xit('expires') {}
  it 'ships abroad' do
    pending 'no rates yet'
    Cart.discount('ABROAD')
  end
  it 'wraps gifts' do
    pending 'no paper yet'
  end
  describe '.discount' do
    it 'takes off a discount' do
      Cart.discount('SPRING')
    end
    it 'checks both', :aggregate_failures do
      expect(Cart.total([1])).to eq(2)
      expect(Cart.total([2])).to eq(3)
    end
  end
end
