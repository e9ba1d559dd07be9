package shop

import (
	"fmt"
	"os"
	"testing"
)

// firstTry is true once for each name, so that a test fails and then passes when it is rerun.
func firstTry(name string) bool {
	return os.Mkdir(fmt.Sprintf("tried-%x", name), 0o755) == nil
}

func TestSteady(t *testing.T) {}

func TestNames(t *testing.T) {
	for _, name := range []string{"with spaces", "[brackets] (a+b)", "GET /cart/items", `"quoted" 'twice'`, "crème 名"} {
		t.Run(name, func(t *testing.T) {
			if firstTry(name) {
				t.Error("cold start")
			}
		})
	}
}

func TestÜber(t *testing.T) {
	if firstTry("über") {
		t.Error("cold start")
	}
}

func TestTill(t *testing.T) {
	t.Run("opens", func(t *testing.T) {
		if os.Getenv("SHOP_CRASHES") != "" {
			var drawer map[string]int
			drawer["coins"]++
		}
	})
	t.Run("counts (a+b)", func(t *testing.T) {
		if os.Getenv("SHOP_BREAKS") != "" {
			t.Error("got 3 coins, want 2")
		}
	})
}

func TestLast(t *testing.T) {}
