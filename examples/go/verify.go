// Package splicebox checks that a request came from Splicebox. Standard library only.
package splicebox

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Identity says who is asking. Email and Phone are set only when Verified.
type Identity struct {
	Iss, Sub, Email, Phone, Name, Channel string
	Exp                                   int64
	Verified                              bool
}

// Verifier holds the tool's secret (several during a rotation) and its identity_secret, if it has one.
type Verifier struct {
	Secrets        []string
	IdentitySecret string
}

// Verify returns the visitor's identity, or nil if the call carries none. Answer 401 on an error.
func (v Verifier) Verify(r *http.Request, body []byte, now time.Time) (*Identity, error) {
	header := func(name string) string { return r.Header.Get("X-Splice-" + name) }
	timestamp, id, token := header("Timestamp"), header("Request-Id"), header("Identity")
	if timestamp == "" || id == "" || header("Signature") == "" || header("Request-Signature") == "" {
		return nil, errors.New("missing_signature")
	}
	sent, err := strconv.ParseInt(timestamp, 10, 64)
	if err != nil || sent < now.Unix()-300 || sent > now.Unix()+300 {
		return nil, errors.New("stale_timestamp")
	}

	lines := strings.Join([]string{"v1", timestamp, id, r.Method, r.RequestURI, token, string(body)}, "\n")
	for _, key := range v.Secrets {
		bodyIsSigned := same(header("Signature"), "sha256="+hex.EncodeToString(mac(key, timestamp+"."+string(body))))
		requestIsSigned := same(header("Request-Signature"), "v1="+hex.EncodeToString(mac(key, lines)))
		if key == "" || !bodyIsSigned || !requestIsSigned {
			continue
		}
		if token == "" {
			return nil, nil
		}
		if v.IdentitySecret != "" {
			key = v.IdentitySecret
		}
		return readIdentity(token, key, now)
	}
	return nil, errors.New("bad_signature")
}

func readIdentity(token, key string, now time.Time) (*Identity, error) {
	var head struct{ Alg string }
	var identity Identity
	parts := strings.Split(token, ".")
	if len(parts) != 3 || !same(parts[2], base64.RawURLEncoding.EncodeToString(mac(key, parts[0]+"."+parts[1]))) ||
		!decode(parts[0], &head) || !decode(parts[1], &identity) ||
		head.Alg != "HS256" || identity.Iss != "spliceai" || identity.Exp == 0 {
		return nil, errors.New("bad_identity")
	}
	if now.Unix() >= identity.Exp {
		return nil, errors.New("expired_identity")
	}
	return &identity, nil
}

func decode(part string, into any) bool {
	text, err := base64.RawURLEncoding.DecodeString(part)
	return err == nil && json.Unmarshal(text, into) == nil
}

func mac(key, message string) []byte {
	hash := hmac.New(sha256.New, []byte(key))
	hash.Write([]byte(message))
	return hash.Sum(nil)
}

func same(given, wanted string) bool {
	return hmac.Equal([]byte(given), []byte(wanted))
}
