package splicebox

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"reflect"
	"testing"
	"time"
)

func TestVectors(t *testing.T) {
	var vectors struct {
		Cases []struct {
			Name, Error    string
			Now            int64
			Secrets        []string
			IdentitySecret string `json:"identity_secret"`
			Identity       *Identity
			Request        struct {
				Method, URL, Body string
				Headers           map[string]string
			}
		}
	}
	text, _ := os.ReadFile("../vectors.json")
	if err := json.Unmarshal(text, &vectors); err != nil || len(vectors.Cases) == 0 {
		t.Fatal("cannot read the vectors: ", err)
	}
	for _, c := range vectors.Cases {
		request := httptest.NewRequest(c.Request.Method, c.Request.URL, nil)
		for name, value := range c.Request.Headers {
			request.Header.Set(name, value)
		}
		identity, err := Verifier{c.Secrets, c.IdentitySecret}.Verify(request, []byte(c.Request.Body), time.Unix(c.Now, 0))
		code := ""
		if err != nil {
			code = err.Error()
		}
		if code != c.Error || !reflect.DeepEqual(identity, c.Identity) {
			t.Errorf("%s: got %+v and %q, want %+v and %q", c.Name, identity, code, c.Identity, c.Error)
		}
	}
}
