// Package secret keeps passwords, tokens and keys out of the text that Sextant
// hands on. It goes by names and shapes, so it can miss one.
package secret

import (
	"regexp"
	"strings"
	"sync"

	"sextant/index/files"
)

// names are the files that usually hold secrets, as lower-case globs.
var names = []string{
	".env.*", ".env-*", ".env_*", ".envrc", ".dev.vars",
	"*.{pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,keytab,tfvars,tfvars.json,tfstate,tfstate.backup,kubeconfig}",
	"id_{rsa,dsa,ecdsa,ed25519}{,_sk}{,.bak,.old}",
	".{netrc,npmrc,pypirc,pgpass,htpasswd,git-credentials,dockercfg,s3cfg,boto,vault-token}", "_netrc",
	"{,.}{secret,secrets,credentials}{,.*,-*,_*}.{json,yaml,yml,toml,ini,txt,properties}",
	"{client_secret,service-account,service_account}*.json",
	".{ssh,aws,gnupg,kube,secrets}/", "**/.docker/config.json",
}

// Withheld reports whether nothing of a file's text may be shown, because of its
// name or because it holds a private key. The text may be nil.
func Withheld(path string, text []byte) bool {
	path = strings.ToLower(path)
	// These are not globs, which would also match the source in a folder of that name.
	base := path[strings.LastIndexByte(path, '/')+1:]
	return strings.HasSuffix(base, ".env") || base == "credentials" || base == "kubeconfig" ||
		files.MatchAny(names, path) || text != nil && privateKey().Match(text)
}

// privateKey matches a key, also inside a string, but not code that only names
// the header.
var privateKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,]|\\[rn]|[\w-]+: .*)*[A-Za-z0-9+/]{32}`)
})
