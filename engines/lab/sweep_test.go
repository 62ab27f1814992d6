package lab

import (
	"reflect"
	"testing"
	"time"

	"darn/engines/internal/patching"
)

func TestASweepChangesOneField(t *testing.T) {
	for _, c := range []struct {
		field, value string
		change       func(*patching.Tuning)
	}{
		{"Lines.EvenShare", "0.5", func(t *patching.Tuning) { t.Lines.EvenShare = 0.5 }},
		{"Search.RivalTime", "3s", func(t *patching.Tuning) { t.Search.RivalTime = 3 * time.Second }},
		{"Search.Rounds.1.Width", "5", func(t *patching.Tuning) { t.Search.Rounds[1].Width = 5 }},
		{"Search.Rounds.0.Blind", "true", func(t *patching.Tuning) { t.Search.Rounds[0].Blind = true }},
	} {
		want := patching.DefaultTuning()
		c.change(&want)
		got, err := tuningWith(c.field, c.value)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %s gives %+v, %v", c.field, c.value, got, err)
		}
	}
}

func TestASweepRefusesBadValues(t *testing.T) {
	for field, value := range map[string]string{
		"Search.Nothing":   "1",
		"Search.MaxPasses": "1.5",
		"Search.MaxQueued": "-1",
		"Search.RivalTime": "soon",
	} {
		if _, err := tuningWith(field, value); err == nil {
			t.Errorf("%s = %s is accepted", field, value)
		}
	}
}
