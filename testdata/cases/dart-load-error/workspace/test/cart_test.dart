import 'package:shop/cart.dart';
import 'package:test/test.dart';

void main() {
  test('adds prices', () => expect(total([1, 2]), 3));
}
