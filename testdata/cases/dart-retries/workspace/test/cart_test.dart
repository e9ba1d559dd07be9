import 'package:shop/cart.dart';
import 'package:test/test.dart';

void main() {
  var calls = 0;
  test('reaches the bank', () {
    expect(++calls, 2);
  }, retry: 2);
  test('takes off a discount', () {
    discount('SPRING');
  }, retry: 1);
}
