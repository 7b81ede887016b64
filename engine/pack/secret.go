package pack

import (
	"regexp"
	"strings"

	"sextant/index/files"
)

// secretNames are the files that usually hold secrets, as lower-case globs.
var secretNames = []string{
	".env.*", ".env-*", ".env_*", ".envrc", ".dev.vars",
	"*.{pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,keytab,tfvars,tfvars.json,tfstate,tfstate.backup,kubeconfig}",
	"id_{rsa,dsa,ecdsa,ed25519}{,_sk}{,.bak,.old}",
	".{netrc,npmrc,pypirc,pgpass,htpasswd,git-credentials,dockercfg,s3cfg,boto,vault-token}", "_netrc",
	"{,.}{secret,secrets,credentials}{,.*,-*,_*}.{json,yaml,yml,toml,ini,txt,properties}",
	"{client_secret,service-account,service_account}*.json",
	".{ssh,aws,gnupg,kube,secrets}/", "**/.docker/config.json",
}

// hasSecretName reports whether a file's path alone keeps it out of a pack.
func hasSecretName(path string) bool {
	path = strings.ToLower(path)
	// These are not globs, which would also match the source in a folder of that name.
	base := path[strings.LastIndexByte(path, '/')+1:]
	return strings.HasSuffix(base, ".env") || base == "credentials" || base == "kubeconfig" || files.MatchAny(secretNames, path)
}

// privateKey matches a key, also inside a string, but not code that only names
// the header.
var privateKey = regexp.MustCompile(`PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,]|\\[rn]|[\w-]+: .*)*[A-Za-z0-9+/]{32}`)
