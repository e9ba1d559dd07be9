package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.MethodName.class)
class FlakyTest {
  static final boolean BROKEN = System.getenv("SHOP_BROKEN") != null;
  static final List<Object> SESSIONS = new ArrayList<>();
  int stock;

  @Test
  void timeout() {
    assertTimeout(Duration.ofMillis(10), () -> Thread.sleep(BROKEN ? -1 : 20 + new Random().nextInt(200)));
  }

  @Test
  void race() throws Exception {
    Runnable add = () -> {
      for (int step = 0; step < 30000; step++) {
        int seen = stock;
        Thread.yield();
        stock = seen + (BROKEN ? 0 : 1);
      }
    };
    Thread other = new Thread(add);
    other.start();
    add.run();
    other.join();
    assertEquals(60000, stock);
  }

  @Test
  void port() throws Exception {
    try (ServerSocket first = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new ServerSocket(BROKEN ? 99999 : first.getLocalPort(), 1, InetAddress.getLoopbackAddress()).close();
    }
  }

  @Test
  void logsIn() {
    SESSIONS.add(new Object() {
      @Override
      public int hashCode() {
        return new Random().nextInt();
      }
    });
  }

  @Test
  void order() {
    assertEquals(List.of(), BROKEN ? null : SESSIONS);
  }
}
