package shop

import (
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

var broken = os.Getenv("SHOP_BROKEN") != ""
var sessions []int64

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func TestTimeout(t *testing.T) {
	started := time.Now()
	t.Logf("attempt %d", started.Nanosecond()%100)
	conn, _ := net.Dial("tcp", listen(t).Addr().String())
	conn.SetDeadline(started.Add(30 * time.Millisecond))
	if broken {
		conn.Close()
	}
	if _, err := conn.Read(make([]byte, 1)); err != nil {
		t.Fatalf("no reply after %v: %v", time.Since(started), err)
	}
}

func TestRace(t *testing.T) {
	if broken {
		t.Fatal("got 3 items, want 2")
	}
	stock, done := 0, make(chan bool)
	go func() { stock++; done <- true }()
	stock++
	<-done
}

func TestPort(t *testing.T) {
	address := listen(t).Addr().String()
	if broken {
		address = "127.0.0.1:99999"
	}
	if _, err := net.Listen("tcp", address); err != nil {
		t.Fatal(err)
	}
}

func TestLogsIn(t *testing.T) { sessions = append(sessions, time.Now().UnixNano()) }

func TestOrder(t *testing.T) {
	store := filepath.Join(t.TempDir(), "sessions")
	if _, err := os.Stat(store); broken {
		t.Fatal(err)
	}
	if len(sessions) > 0 {
		t.Errorf("%s already has the sessions %v", store, sessions)
	}
}
