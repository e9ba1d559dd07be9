import 'package:shop/cart.dart';
import 'package:test/test.dart';

void main() {
  test('adds prices', () => expect(total([1, 2]), 3));
  test('rounds a café bill', () {
    print('adding 2 prices');
    expect(total([1, 2]), 4);
  });
  test('expires', () {}, skip: 'no clock yet');
  test('waits for the courier', () => Future.delayed(Duration(seconds: 2)),
      timeout: Timeout(Duration(milliseconds: 50)));
  group('coupons', () {
    setUpAll(() {});
    tearDownAll(() {});
    test('takes off a discount', () {
      discount('SPRING');
    });
    test('stacks', () => markTestSkipped('one at a time'));
  });
}
