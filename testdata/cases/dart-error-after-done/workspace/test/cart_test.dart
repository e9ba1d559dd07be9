import 'package:shop/cart.dart';
import 'package:test/test.dart';

void main() {
  test('saves', () {
    Future.delayed(Duration(milliseconds: 50), () => discount('LATE'));
  });
  test('loads', () => Future.delayed(Duration(milliseconds: 500)));
}
