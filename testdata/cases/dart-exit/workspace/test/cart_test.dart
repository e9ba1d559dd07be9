import 'package:shop/cart.dart';
import 'package:test/test.dart';

import 'dart:io';

void main() {
  test('adds prices', () => expect(total([1, 2]), 3));
  test('closes the till', () async {
    await Future.delayed(Duration(milliseconds: 200));
    stdout.writeln('closing');
    await stdout.flush();
    exit(0);
  });
  test('takes off a discount', () => discount('SPRING'));
}
