package secret

import (
	"slices"
	"strings"

	"sextant/engine/internal/lazy"
)

//go:generate go run tokens_generate.go

// A tokenFormat is how one issuer writes its tokens.
type tokenFormat struct {
	// clues are as in a follower. Every token of the format holds one.
	clues, pattern string
}

// moreFormats are those that gitleaksFormats lacks, or finds only beside a name.
var moreFormats = []tokenFormat{
	{"sk-", `sk-[\w-]*[A-Za-z0-9]{20}[\w-]*`},
	{"key-", `key-[0-9a-f]{32}`},                             // Mailgun
	{"-us", `[0-9a-f]{32}-us\d\d?`},                          // Mailchimp
	{":aa", `\d{8,10}:AA[\w-]{30,}`},                         // Telegram
	{"sk.eyj", `sk\.eyJ[\w.-]{40,}`},                         // Mapbox
	{"eyj", `eyJ[\w-]{8,}\.(?:eyJ|[\w-]*\.)[\w.-]{8,}[\w-]`}, // a signed or encrypted web token
	{"q~", `[\w~.]{3}\dQ~[\w~.-]{30,}[\w~-]`},                // Microsoft Entra
	{"akia,asia", `A[KS]IA[A-Z0-9]{16}\b`},
	// Private keys with no header: PKCS #1 and #8, OpenSSH, and PEM in base64.
	{"ibaak,ibadanbg,ageamb", `MI[\w+/]{3,6}(?:IBAAK|IBADANBg|AgEAMB)[\w+/=]{32,}`},
	{"b3blbnnzac1rzxk", `b3BlbnNzaC1rZXk[\w+/=]{32,}`},
	{"ls0tls1crudjti", `LS0tLS1CRUdJTi[\w+/]{0,16}(?:UFJJVkFU|BSSVZBVE|QUklWQVRF)[\w+/=]{32,}`},
}

// morePrefixes start the tokens of other issuers.
const morePrefixes = "whsec_,dckr_pat_,gocspx-,ya29.,atatt3,atbb,nrak-,gsk_,xai-,r8_,tskey-,sbp_,sb_secret_,figd_,lsv2_,pcsk_,nvapi-," +
	"sq0csp-,xoxb-,xoxp-,xapp-,pypi-,aiza,sg.,hvs.,dp.st.,nfp_,ccipat_,bkua_,sqp_,squ_,tvly-,sntrys_"

func isTokenByte(b byte) bool { return isWordByte(b) || isOneOf(b, "-.+/=~") }

// longestToken bounds what a format's pattern is tried on.
const longestToken = 4096

func tokenFollowers() []follower {
	followers := []follower{{gitleaksPrefixes + "," + morePrefixes, (*search).followPrefix}}
	for _, format := range slices.Concat(gitleaksFormats, moreFormats) {
		expr := lazy.Regexp(format.pattern)
		followers = append(followers, follower{format.clues, func(s *search, clue Span) int {
			start := max(0, clue.Start-64)
			run := Span{start + skipBack(s.text[start:], clue.Start-start, isTokenByte), skip(s.text[:min(len(s.text), clue.End+longestToken)], clue.End, isTokenByte)}
			if text := run.of(s.text); len(text) < shortestRandom || !hasOddRun(text) {
				return run.End
			}
			end := run.End
			for _, m := range expr().FindAllStringIndex(run.of(s.text), -1) {
				end = max(end, s.takeToken(Span{run.Start + m[0], run.Start + m[1]}))
			}
			return end
		}})
	}
	return followers
}

// hasOddRun spares the patterns the long names of ordinary code, and most runs their compilation.
func hasOddRun(text string) bool {
	t := textureOf(text[:min(len(text), reach)])
	return t.oddities >= 3 || t.longestNumber >= 4 || len(text) >= 2*shortestRandom && t.digits > 0 || strings.ToUpper(text) == text && !strings.Contains(text, "_")
}

// followPrefix takes what starts as an issuer's tokens do and goes on at random, of any
// length. So a token is found even after its issuer has changed the format.
func (s *search) followPrefix(prefix Span) int {
	if !s.startsToken(prefix.Start) {
		return prefix.End
	}
	end := skip(s.text, prefix.End, func(b byte) bool { return isWordByte(b) || b == '-' || b == '.' })
	end = skipBack(s.text, end, func(b byte) bool { return b == '.' })
	if end > prefix.End && lookOf(s.text[prefix.End:end]) == random {
		s.takeToken(Span{prefix.Start, end})
	}
	return max(end, prefix.End)
}

// startsToken reports whether an offset is not in the middle of a word, or of base64.
func (s *search) startsToken(at int) bool {
	switch before := s.text[max(0, at-48):at]; {
	case len(before) > 1 && before[len(before)-2] == '\\', strings.HasSuffix(before, "/bot"), strings.HasSuffix(before, "%20"):
		return true
	case strings.HasSuffix(before, "/"):
		run := before[skipBack(before, len(before), isBase64Byte):]
		return lookOf(run) < random
	default:
		last := byteAt(before, len(before)-1)
		return !isAlnum(last) && (last != '+' || !isAlnum(byteAt(before, len(before)-2)))
	}
}

// takeToken adds a token, with whatever more of its kind follows, and returns where it ends.
func (s *search) takeToken(token Span) int {
	token.Start = skip(s.text, token.Start, func(b byte) bool { return b == '=' })
	if !s.startsToken(token.Start) {
		return token.End
	}
	if token.End-token.Start > longestToken/2 {
		token.End = skip(s.text, token.End, isTokenByte)
	}
	token.End = skip(s.text, token.End, isWordByte)
	if !isPlaceholder(token.of(s.text)) {
		s.found = append(s.found, token)
	}
	return token.End
}
