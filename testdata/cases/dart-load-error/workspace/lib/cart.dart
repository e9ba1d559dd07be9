int total(List<int> prices) => prices.fold(0, (sum, price) => sum + price);

int discount(String code) {
  throw ArgumentError('unknown code $code');
}
