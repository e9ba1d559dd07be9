import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { Checkout } from '../../src/repo/checkout.ts'
import { commitAll, folderWith, writeFiles } from '../support/files.ts'
import { goTest } from '../support/reports.ts'
import { judged, Repository } from '../support/repository.ts'
import { testOnPosix } from '../support/tools.ts'

async function placeOf(trace, files, { classname = 'none', report = 'report.xml', inputs } = {}) {
  const xml = `<testsuite><testcase classname="${classname}" name="t"><failure><![CDATA[boom\n${trace}]]></failure></testcase></testsuite>`
  const folder = folderWith({ ...Object.fromEntries(files.map((file) => [file, ''])), [report]: xml })
  const { file, line } = (await new Repository().judgeFolder(folder, { report: join(folder, report), ...inputs })).test(
    't',
  )
  return [file, line].filter(Boolean).join(':')
}

test.each([
  [
    'a container mount',
    '    at f (/app/test/cart.js:4:2)',
    ['api/test/cart.js', 'api/src/cart.js'],
    'api/test/cart.js:4',
  ],
  ['a Windows path', '    at f (D:\\a\\shop\\shop\\web\\cart.js:4:2)', ['web/cart.js', 'api/cart.js'], 'web/cart.js:4'],
  ['a file URL', '    at file:///w/my%20shop/my%20cart.mjs:4:2', ['my cart.mjs'], 'my cart.mjs:4'],
  [
    'a path with spaces and brackets',
    '    at f (/w/app/(shop)/[id]/my page.tsx:4:2)',
    ['app/(shop)/[id]/my page.tsx'],
    'app/(shop)/[id]/my page.tsx:4',
  ],
  ['a Vitest frame', ' ❯ total src/cart.ts:4:2', ['src/cart.ts'], 'src/cart.ts:4'],
  ['a Rust backtrace', '             at ./src/cart.rs:4:2', ['src/cart.rs'], 'src/cart.rs:4'],
  ['MSVC', 'C:\\src\\shop\\tests\\cart.cpp(4): error: no', ['tests/cart.cpp'], 'tests/cart.cpp:4'],
  ['Mono', '  at Shop.Cart.Total () [0x0] in /w/Shop/Cart.cs:4', ['Shop/Cart.cs'], 'Shop/Cart.cs:4'],
  [
    'a JVM module prefix',
    '\tat app//com.acme.Cart.total(Cart.java:4)',
    ['src/com/acme/Cart.java', 'src/org/Cart.java'],
    'src/com/acme/Cart.java:4',
  ],
  ['Catch2 on MSVC', 'at D:\\a\\shop\\tests\\cart.cpp(4)', ['tests/cart.cpp'], 'tests/cart.cpp:4'],
  ...[
    'webpack:///./',
    'webpack:///',
    'webpack://shop/',
    'webpack://@acme/shop/./',
    'webpack-internal:///(rsc)/./',
    'http://localhost:9876/_karma_webpack_/webpack:/',
  ].map((start) => [start, `    at f (${start}src/cart.js:4:2)`, ['src/cart.js', 'lib/cart.js'], 'src/cart.js:4']),
  ["webpack's dependency", '    at f (webpack:///./node_modules/a/index.js:4:2)', ['index.js'], ''],
  ...[
    'à Shop.Cart.Total() dans D:\\w\\Shop\\Cart.cs:ligne 4',
    'в Shop.Cart.Total() в D:\\w\\Shop\\Cart.cs:строка 4',
    '場所 Shop.Cart.Total() 場所 D:\\w\\Shop\\Cart.cs:行 4',
    'konum: Shop.Cart.Total() D:\\w\\Shop\\Cart.cs içinde: satır 4',
    'a következő helyen: Shop.Cart.Total() hely: D:\\w\\Shop\\Cart.cs, sor: 4',
  ].map((frame) => [frame, `   ${frame}`, ['Shop/Cart.cs'], 'Shop/Cart.cs:4']),
  ['Dart', 'test/cart_test.dart 4:5  main.<fn>', ['test/cart_test.dart'], 'test/cart_test.dart:4'],
  ['Dart without a column', 'test/cart_test.dart 4  main', ['test/cart_test.dart'], 'test/cart_test.dart:4'],
  ['two files that fit equally', '    at test/cart.js:4:2', ['a/test/cart.js', 'b/test/cart.js'], ''],
  ["a dependency's file", '    at /w/node_modules/lib/index.js:4:2', ['lib/index.js', 'index.js'], ''],
  ['a vendored file', 'vendor/lib/cart.go:4', ['vendor/lib/cart.go'], ''],
  ['the standard library', '  File "/usr/lib/python3.12/json/decoder.py", line 4, in x', ['json/decoder.py'], ''],
  ["a library's class named like ours", '\tat org.junit.Assert.fail(Assert.java:4)', ['src/com/acme/Assert.java'], ''],
  ['a path out of the repository', '    at ../../../etc/secrets.js:4:2', ['src/cart.js'], ''],
])('%s', async (_, trace, files, expected) => {
  expect(await placeOf(trace, files)).toBe(expected)
})

test("of files that fit equally, the report's neighbour or the working directory's wins", async () => {
  const files = ['a/test/cart.js', 'b/test/cart.js']
  expect(await placeOf('    at test/cart.js:4:2', files, { report: 'b/out/junit.xml' })).toBe('b/test/cart.js:4')
  expect(await placeOf('    at test/cart.js:4:2', files, { inputs: { 'working-directory': 'a' } })).toBe(
    'a/test/cart.js:4',
  )
})

test("Kotlin's folders need not mirror its packages", async () => {
  const place = await placeOf('\tat com.acme.CartTest.total(CartTest.kt:4)', ['src/test/kotlin/CartTest.kt'], {
    classname: 'com.acme.CartTest',
  })
  expect(place).toBe('src/test/kotlin/CartTest.kt:4')
})

test('a classname that is only a word names no file', async () => {
  expect(await placeOf('', ['lib/cart.rb'], { classname: 'cart' })).toBe('')
})

test('in a checkout, only tracked files count, and one above the workspace is not ours', () => {
  const root = folderWith({ 'job/tracked.js': '' })
  commitAll(root)
  writeFiles(root, { 'job/built.js': '' })
  expect(new Checkout(join(root, 'job')).files).toEqual(['job/tracked.js'])
  expect(new Checkout(join(root, 'job'), join(root, 'job')).head()).toEqual({ kind: 'none' })
})

testOnPosix('a link out of the repository is never read', () => {
  const root = folderWith({ 'inside.go': 'ours' })
  symlinkSync(join(folderWith({ secret: 'theirs' }), 'secret'), join(root, 'outside.go'))
  expect(['inside.go', 'outside.go'].map((file) => new Checkout(root).read(file))).toEqual(['ours', ''])
})

test.each([
  ['package:shop/src/cart.dart 4:5  total', 'app/lib/src/cart.dart'],
  ['#0      total (package:shop/src/cart.dart:4:5)', 'app/lib/src/cart.dart'],
  ['package:matcher/src/cart.dart 4:5  total', undefined],
])("the Dart frame %s is ours only if a pubspec has its package's name", async (frame, file) => {
  const files = { 'app/pubspec.yaml': 'name: shop', 'app/lib/src/cart.dart': '' }
  const xml = `<testsuite><testcase name="t"><failure>no\n${frame}</failure></testcase></testsuite>`
  expect((await judged(xml, {}, files)).test('t').file).toBe(file)
})

test.each(['a', 'b'])('of two Go modules with one name, the one beside the report in %s counts', async (near) => {
  const files = ['a', 'b'].flatMap((folder) => [
    [`${folder}/go.mod`, 'module example.com/shop'],
    [`${folder}/cart/cart_test.go`, 'func TestA(t *testing.T) {}'],
  ])
  const report = `${near}/out/go.json`
  const folder = folderWith({ ...Object.fromEntries(files), [report]: goTest({ TestA: 'fail' }) })
  expect((await new Repository().judgeFolder(folder, { report })).test('TestA').file).toBe(`${near}/cart/cart_test.go`)
})
