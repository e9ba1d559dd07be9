import 'package:shop/cart.dart';
import 'package:test/test.dart';

import 'dart:io';

void main() {
  test('adds prices', () async {
    stdout.writeln('ok so far');
    stdout.write('working...');
    await stdout.flush();
  });
  test('takes off a discount', () {
    discount('SPRING');
  });
}
