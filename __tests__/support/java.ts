import { commitAll } from './files.ts'

const TALLY = `package shop;

import java.io.File;
import java.io.FileOutputStream;

class Tally {
  static boolean has(String name) {
    return new File(System.getenv("TALLY"), name).exists();
  }

  static void attempt(String name) throws Exception {
    File file = new File(System.getenv("TALLY"), name);
    try (FileOutputStream out = new FileOutputStream(file, true)) {
      out.write('x');
    }
    if (has(name + ".exits")) System.exit(3);
    if (has(name + "." + file.length()) || has(name + ".always")) throw new AssertionError(name + " broke");
  }
}
`

export const testClass = (name, body) => `package shop;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ${name} {
  ${body}
}
`

/** A test method that is counted under the name `as`. */
export const counted = (method, as = method) => `@Test void ${method}() throws Exception { Tally.attempt("${as}"); }`

/** The classes of the shared rules. */
export const CART = testClass(
  'CartTest',
  `static boolean spoiled;
  @Order(1) ${counted('total')}
  @Order(2) @Test void spoiler() throws Exception { spoiled = true; Tally.attempt("spoiler"); }
  @Order(3) @Test void victim() throws Exception {
    Tally.attempt("victim");
    if (spoiled && Tally.has("spoiling")) throw new AssertionError("victim broke");
  }`,
)
export const USER = testClass('UserTest', counted('login'))

export const SET_UP = testClass(
  'SetUpTest',
  `@BeforeAll static void setUp() throws Exception { Tally.attempt("setUp"); } ${counted('after')}`,
)

/** Names that select no method, or not in the plain way. */
export const AWKWARD = testClass(
  'AwkwardTest',
  `@ParameterizedTest @ValueSource(strings = {"steady", "row"}) void rows(String name) throws Exception { Tally.attempt(name); }
  @DisplayName("adds(a+b), [twice]") ${counted('titled')}
  @DisplayName("Word") ${counted('word')}
  @Nested class Coupons { ${counted('nested')} }`,
)

/** The files of a module's test classes, which are given by name. */
export const testSources = (classes, module = '.') =>
  Object.fromEntries(
    Object.entries({ Tally: TALLY, ...classes }).map(([name, text]) => [
      `${module}/src/test/java/shop/${name}.java`,
      text,
    ]),
  )

/** A script that starts the program as `./mvnw` and `./gradlew` do, where no shim on the PATH sees it. */
export function addWrapper(project, name, program) {
  const path = project.bare(`command -v ${program}`).output.trim()
  project.write({ [name]: `#!/bin/sh\nexec "${path}" "$@"\n` })
  project.bare(['chmod', '+x', name])
  commitAll(project.folder)
}
