package secret

import (
	"path"
	"strings"

	"sextant/engine/internal/lazy"
	"sextant/index/files"
)

// withheldFiles are the files that exist to hold secrets, as lower-case globs.
var withheldFiles = []string{
	".env.*", ".env-*", ".env_*", ".envrc", ".flaskenv", ".dev.vars",
	"*.{pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,keytab,tfvars,tfvars.json,tfstate,tfstate.backup,kubeconfig,secret,token}",
	"id_{rsa,dsa,ecdsa,ed25519}{,_sk}",
	"{.,_,}{netrc,pgpass,htpasswd}", "pgpass.conf",
	".{npmrc,pypirc,git-credentials,dockercfg,s3cfg,boto,vault-token,authinfo,passwd-s3fs}", ".vault{_,-}pass*",
	"{,.}{secret,secrets,credentials}{,.*,-*,_*}.{json,yaml,yml,toml,ini,txt,properties}",
	"{client_secret,service-account,service_account}*.json",
	"*{_,-}{password,secret,token,api_key}.txt", "{password,passwords,token,api_key}.txt",
	".{ssh,aws,gnupg,kube,secrets}/", "**/.docker/config.json",
}

// withheldClues spare most paths the globs, which are slow. Whatever a glob matches has one of
// them, if a slash is put before the path.
var withheldClues = []string{
	"/.", "/id_", ".p8", ".p12", ".pem", ".pfx", ".ppk", ".jks", ".kdbx", ".tf",
	"credentials", "key", "kubeconfig", "netrc", "pass", "secret", "service", "token",
}

// Withheld reports whether a file's name says that none of its values may be shown.
func Withheld(file string) bool {
	if file == "" {
		return false
	}
	file = strings.ToLower(file)
	if backupEndings()[path.Ext(file)] {
		file = strings.TrimSuffix(file, path.Ext(file))
	}
	// These are not globs, which would also match the source in a folder of that name.
	base := path.Base(file)
	return strings.HasSuffix(base, ".env") || base == "credentials" || base == "kubeconfig" ||
		containsAny("/"+file, withheldClues...) && files.MatchAny(withheldFiles, file)
}

var backupEndings = wordSet(".bak .backup .old .orig .save")

// keyOfLine matches what may be shown of a line in a withheld file. A line of base64
// that ends in "=" has no key.
var keyOfLine = lazy.Regexp(`^[\s#;/-]*(?:export\s+)?"?([A-Za-z_][\w.-]*)"?\s*(?::\s|:$|=)\s*`)

// allValues returns all that a text holds but its keys.
func allValues(text string) []Span {
	var values []Span
	at := 0
	for line := range strings.Lines(text) {
		value := Span{at, at + len(line)}
		if m := keyOfLine().FindStringSubmatch(line); m != nil && lookOf(m[1]) < mixed && !isPadding(line[len(m[0]):], m[1]) {
			value.Start += len(m[0])
		}
		if strings.ContainsFunc(value.of(text), isLetterOrDigit) {
			values = append(values, value)
		}
		at += len(line)
	}
	return byLine(text, values)
}

// isPadding reports whether what looks like a key with no value is the end of some base64.
func isPadding(value, key string) bool {
	return strings.Trim(value, "=\"' \r\n") == "" && key != strings.ToUpper(key) && key != strings.ToLower(key)
}
