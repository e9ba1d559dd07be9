module Cart
  def self.total(prices) = prices.sum

  def self.discount(code)
    raise ArgumentError, "unknown code #{code}"
  end
end
