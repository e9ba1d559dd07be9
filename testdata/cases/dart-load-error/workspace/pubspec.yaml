name: shop
environment:
  sdk: ^3.11.0
dev_dependencies:
  test: any
