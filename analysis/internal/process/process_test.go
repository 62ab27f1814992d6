package process

import (
	"strings"
	"testing"
	"time"
)

func TestAProgramThatHangsIsKilled(t *testing.T) {
	_, _, err := Command{Args: []string{"sh", "-c", "sleep 600 & sleep 600"}, Limit: 50 * time.Millisecond}.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "sh did not finish in 50ms") {
		t.Errorf("got %v", err)
	}
}

func TestOutputIsCapped(t *testing.T) {
	output, ok, err := Command{Args: []string{"sh", "-c", "yes | head -c 3000000; exit 3"}, Limit: time.Minute}.Run(t.Context())
	if len(output) != maxOutput || ok || err != nil {
		t.Errorf("got %d bytes, %v, %v", len(output), ok, err)
	}
}
