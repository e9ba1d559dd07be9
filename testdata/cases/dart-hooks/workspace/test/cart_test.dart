import 'package:shop/cart.dart';
import 'package:test/test.dart';

void main() {
  group('coupons', () {
    setUpAll(() => discount('SETUP'));
    test('stacks', () {});
  });
  group('cart', () {
    tearDownAll(() => discount('CLEANUP'));
    test('adds prices', () => expect(total([1, 2]), 3));
  });
}
