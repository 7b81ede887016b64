package secret

import (
	"maps"
	"slices"
	"strings"
)

// nameClues are enough to find every word of secretWords.
const nameClues = "pass,pw,psw,psk,secret,token,key,cred,auth,salt,pepper,bearer,jwt,hmac,cookie,session,signature,mnemonic,seed,recovery,pin,pat,licen"

// secretWords gives the words that name a secret, by the least that its value must look like.
var secretWords = [...]func() map[string]bool{
	plain:    wordSet("password passwd passphrase passcode pwd pswd secret psk mnemonic requirepass masterauth storepass keypass rootpw bindpw sshpass"),
	numbered: wordSet("pass pw passwords pepper authorization"),
	mixed:    wordSet("token tokens secrets credential credentials cred creds auth oauth bearer salt pin"),
	random:   wordSet("key keys jwt hmac cookie session sessionid signature seed recovery pat license licence"),
}

// gluedEndings also count at the end of a longer word, as in "PGPASSWORD" and "apikey".
var gluedEndings = []string{"password", "passwd", "passphrase", "secret", "token", "key", "pass", "pwd", "auth"}

var (
	// notGlued are the words that end so by chance.
	notGlued = wordSet("bypass compass surpass monkey hotkey donkey turkey")
	// keyKinds leave no doubt about a key or a token, and accounts none about a "pass".
	keyKinds = wordSet(`api access secret private priv signing sign encryption encrypt crypto cipher aes hmac jwt license licence
		app application master account auth shared preshared subscription consumer webhook bot bearer refresh admin`)
	accounts = wordSet(`admin root db database smtp mail email ftp user mysql pg postgres redis mongo rabbit rabbitmq mq ldap proxy wifi
		store key default service auth login ssh sql app master`)
	// noSecrets are the words that make a key or a token none: "public_key", "page_token".
	noSecrets = wordSet(`public pub publishable site primary foreign cache sort partition idempotency translation message row
		object socket storage host gpg page next cancellation`)
	// aboutWords make a name say something about a secret: "forgot_password", "existingSecret".
	aboutWords = wordSet(`existing forgot forgotten reset change changed show hide enter invalid incorrect missing require required
		use has is no ask prompt gen generate label error err msg message toggle update edit copy create delete empty
		validate pull tls mask masked hashed encrypted unusable`)
	// neutralWords change nothing after the word that names a secret: "SECRET_KEY_BASE".
	neutralWords = wordSet(`value val str string text plain plaintext raw b base hex bytes data prod production live dev development test
		staging local old new default fallback fallbacks confirmation confirm again phrase code equals equal eq is set v`)
	// describingWords, after that word, say that the value is about the secret: "token_url".
	describingWords = wordSet(`name names url uri urls endpoint path file files filename dir location field fields label title hint help description
		placeholder type types kind format pattern regex length len size min max count limit ttl lifetime timeout expiry expires
		expiration at hash hashes hasher digest sha md checksum fingerprint thumbprint version algorithm alg method mode policy provider class
		prefix suffix header param parameter ref reference arn var env error message stdin id ids uuid guid etag integrity commit revision
		username user email host domain issuer audience scope scopes alias selector chars alphabet nonce state icon template view route`)
)

// needOf returns the least that a value must look like to be taken for a secret, if
// it is given to a name of these words.
func needOf(words []string) look {
	floor := plain
	for i, word := range slices.Backward(words) {
		need, glued := needOfWord(word)
		before := glued
		if before == "" && i > 0 {
			before = words[i-1]
		}
		switch {
		case need == never && word == "id" && floor == plain && i > 1: // "access_key_id" is half of a credential
			if needOf(words[:i]) == plain {
				return random
			}
			return never
		case need == never && describingWords()[word]:
			return never
		case need == never && !neutralWords()[word] && !isDigit(word[0]):
			floor = mixed
		case need == never:
		case need != plain && (noSecrets()[before] || before == "key" && slices.Contains(words, "public")):
			return never
		default:
			if sharpens(before, word[len(glued):]) {
				need = plain
			} else if need == random && i > 0 && word == "key" {
				need = mixed // "STRIPE_KEY"
			}
			if slices.ContainsFunc(words[:i], func(w string) bool { return aboutWords()[w] }) {
				need = max(need, mixed)
			}
			if floor == mixed && need > plain {
				return random
			}
			return max(need, floor)
		}
	}
	return never
}

// sharpens reports whether a word leaves no doubt that the next names a secret.
func sharpens(before, word string) bool {
	return (word == "key" || word == "token") && keyKinds()[before] || (word == "pass" || word == "pw" || word == "pin") && accounts()[before]
}

// needOfWord also returns what is glued to the front of the word that names a secret.
func needOfWord(word string) (need look, glued string) {
	for need := plain; need <= random; need++ {
		if secretWords[need]()[word] {
			return need, ""
		}
	}
	for _, ending := range gluedEndings {
		if glued, ok := strings.CutSuffix(word, ending); ok && !notGlued()[word] {
			need, _ = needOfWord(ending)
			return need, glued
		}
	}
	return never, ""
}

// anyArgument is the place of a secret that may be any argument of its call.
const anyArgument = 0

// secretArguments gives the functions that take a secret with no name beside it, by
// the end of their name in lower case, and which argument it is, counting from 1.
var secretArguments = map[string]int{
	"login": 2, "logon": 2, "signin": 2, "authenticate": 2, "auth": 2, "authentication": 2, "authenticator": 2,
	"credential": 2, "credentials": 2, "credentialsprovider": 3, "authenticationtoken": 2, "userpassword": 2, "simplebind": 2, "simplebinds": 2,
	"getconnection": 3, "mysqli": 3, "mysqliconnect": 3, "mysqlconnect": 3, "pdo": 3, "plainauth": 3, "sequelize": 3,
	"createuser": 3, "createsuperuser": 3, "realconnect": 4, "wifibegin": 2,
	"bcrypt": 1, "hashmake": 1, "hashpw": 1, "credentialsbasic": 2, "redis": anyArgument, "api": anyArgument,
	"jwtsign": 2, "jwtverify": 2, "jwtencode": 2, "jwtdecode": 2, "createhmac": 2, "hashhmac": 3,
	"connect": anyArgument, "connection": anyArgument, "client": anyArgument, "datasource": anyArgument, "bind": anyArgument,
	"hmac": anyArgument, "hmacnew": anyArgument, "hmacshakeyfor": anyArgument, "signwith": anyArgument, "signedstring": anyArgument,
	"keyspec": anyArgument, "fernet": anyArgument, "cipher": anyArgument, "cipheriv": anyArgument, "aesnew": anyArgument,
	"crypt": anyArgument, "hashsync": anyArgument, "bcrypthash": anyArgument,
	"passwordhash": 1, "cookieparser": anyArgument, "cookiestore": anyArgument, "signer": anyArgument,
}

// callClues are enough to find every name of secretArguments that nameClues do not.
const callClues = "login,logon,sign,bind,connect,mysqli,pdo,sequelize,ateuser,ate_user,superuser,wifi,client,datasource,fernet,redis,api,cipher,aes,crypt,hash"

var callNames = slices.SortedFunc(maps.Keys(secretArguments), func(a, b string) int { return len(b) - len(a) })

// secretArgumentOf returns which argument of a function is a secret, if one is.
func secretArgumentOf(words []string) (place int, ok bool) {
	if last := len(words) - 1; last > 0 && isDigit(words[last][0]) {
		words = words[:last]
	}
	name := strings.Join(words, "")
	for _, ending := range callNames {
		if strings.HasSuffix(name, ending) {
			return secretArguments[ending], true
		}
	}
	return 0, false
}
