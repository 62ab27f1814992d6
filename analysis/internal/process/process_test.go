package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const roleVariable = "DARN_TEST_ROLE"

// The test binary plays the programs, so that these tests run on Windows too.
var roles = map[string]func(){
	"darn": func() { _, _, _ = as("driver", os.Args[1]).Run(context.Background()) },
	"driver": func() {
		frontEnd := exec.Command(os.Args[0], os.Args[1])
		frontEnd.Env = append(os.Environ(), roleVariable+"=front end")
		_ = frontEnd.Run()
	},
	"front end": func() { // holds a connection for as long as it lives
		if conn, err := net.Dial("tcp", os.Args[1]); err == nil {
			_, _ = io.Copy(io.Discard, conn)
		}
	},
	"hang": func() { time.Sleep(time.Hour) },
	"flood": func() {
		fmt.Print(strings.Repeat("y", 3*MaxOutput))
		os.Exit(3)
	},
	"helper": func() {
		fmt.Println("[warning] not an answer\ndarn: hello .")
		for in := bufio.NewScanner(os.Stdin); in.Scan() && in.Text() != "die"; {
			fmt.Printf("noise\ndarn: %s .\n", strings.ToUpper(in.Text()))
		}
		fmt.Print("darn: half of an ans")
		fmt.Fprintln(os.Stderr, "last words")
	},
}

func TestMain(m *testing.M) {
	if play, ok := roles[os.Getenv(roleVariable)]; ok {
		play()
		os.Exit(0)
	}
	m.Run()
}

func as(role string, args ...string) Command {
	self, _ := os.Executable()
	env := []string{roleVariable + "=" + role}
	return Command{Args: append([]string{self}, args...), Env: env, Limit: 2 * time.Minute}
}

func TestAProgramThatHangsIsKilled(t *testing.T) {
	c := as("hang")
	c.Limit = 50 * time.Millisecond
	_, _, ran := c.Run(t.Context())
	_, _, conversed := c.Converse()
	for _, err := range []error{ran, conversed} {
		if !errors.Is(err, ErrLate) || !strings.HasSuffix(err.Error(), " did not finish in 50ms") {
			t.Errorf("got %v", err)
		}
	}
}

func TestOutputIsCapped(t *testing.T) {
	output, ok, err := as("flood").Run(t.Context())
	if len(output) != MaxOutput || ok || err != nil {
		t.Errorf("got %d bytes, %v, %v", len(output), ok, err)
	}
	if _, _, err := as("flood").Converse(); err == nil || !strings.Contains(err.Error(), "more than 1 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyWholeAnswersAreTaken(t *testing.T) {
	d, greeting, err := as("helper").Converse()
	if err != nil || greeting != "hello" {
		t.Fatalf("got %q, %v", greeting, err)
	}
	defer d.Stop()
	if answer, err := d.Ask("one"); answer != "ONE" || err != nil {
		t.Errorf("got %q, %v", answer, err)
	}
	if answer, err := d.Ask("die"); !errors.Is(err, ErrDied) || !strings.Contains(err.Error(), "last words") {
		t.Errorf("got %q, %v", answer, err)
	}
}

func TestNoDescendantOutlivesItsRun(t *testing.T) {
	// Each starts a driver, and returns what ends it.
	for name, begin := range map[string]func(address string) (end func()){
		"cancelled": func(address string) func() {
			ctx, cancel := context.WithCancel(t.Context())
			go func() { _, _, _ = as("driver", address).Run(ctx) }()
			return cancel
		},
		"darn is killed": func(address string) func() {
			darn := as("darn", address).prepare(t.Context())
			if err := darn.Start(); err != nil {
				t.Fatal(err)
			}
			return func() { _, _ = darn.Process.Kill(), darn.Wait() }
		},
	} {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		deadline := time.Now().Add(time.Minute)
		_ = listener.SetDeadline(deadline)
		end := begin(listener.Addr().String())
		conn, err := listener.Accept()
		if end(); err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.SetDeadline(deadline)
		if _, err := conn.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%s: the front end lives on", name)
		}
	}
}
