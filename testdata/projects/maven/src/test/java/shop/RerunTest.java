package shop;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RerunTest {
  /** True once for each name, so that a test fails and then passes when it is rerun. */
  static boolean firstTry(String name) {
    return new File("tried-" + name.hashCode()).mkdir();
  }

  @Test
  void steady() {}

  @ParameterizedTest
  @ValueSource(strings = {"with spaces", "[brackets] (a+b)", "GET /cart/items", "\"quoted\" 'twice'"})
  void names(String name) {
    assertFalse(firstTry(name));
  }

  @Test
  @DisplayName("a display name, with [brackets]")
  void über() {
    assertFalse(firstTry("über"));
  }

  @Nested
  class Coupons {
    @Test
    void stack() {
      assertFalse(firstTry("stack"));
    }
  }
}
