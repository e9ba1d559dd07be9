package till

import (
	"os"
	"strings"
	"testing"
	"time"
)

// planted says whether PLANT asks for this fault, on every matrix leg ("flake") or on one ("flake@a").
func planted(fault string) bool {
	plant := " " + os.Getenv("PLANT") + " "
	return strings.Contains(plant, " "+fault+" ") || strings.Contains(plant, " "+fault+"@"+os.Getenv("LEG")+" ")
}

func TestTotal(t *testing.T) {
	if planted("break") {
		t.Errorf("got 350, want 349")
	}
}

func TestRates(t *testing.T) {
	if planted("flake") {
		t.Errorf("no reply to request %d", time.Now().UnixNano())
	}
}

func TestDrawer(t *testing.T) {
	var drawer map[string]int
	if planted("crash") {
		drawer["coins"]++
	}
}

func TestReceipt(t *testing.T) {}

func TestRefund(t *testing.T) {}
