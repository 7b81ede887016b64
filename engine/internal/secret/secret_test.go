package secret

import (
	"regexp"
	"strings"
	"testing"
)

func TestMask(t *testing.T) {
	// A secret stands between « and ».
	for file, lines := range map[string][]string{
		"config/database.yml": {
			"  password: «hunter2»", "  password: «two words» # local", `  api_key: "«a\"b»"`, "  - DB_PASS=«p#ss»", "  secret_key_base: «0a1b»",
			"  url: postgres://shop:«hunter2»@db/shop", "  token: |\n    «abc»\n    «def»\n  port: 5432", "  password: «$2a$10$abc»",
			"  password: <%= ENV['PASSWORD'] %>", "  token: ${{ secrets.TOKEN }}", "  password: $PASSWORD", "  id-token: write",
			"  token_lifetime: 3600", "  max_tokens: 4096", "  password:", "  bypass: always", "  url: https://example.org:8080/a@b",
		},
		"appsettings.json":   {`{"ClientSecret": "«abc»", "Name": "shop"}`, `"Db": "Server=db;Password=«abc»;Pooling=true"`, `"token": {`},
		"mail.properties":    {"mail.password=«abc»\r\nmail.user=shop\r", "mail.password = «abc»"},
		"pom.xml":            {"<password>«abc»</password>", `<add key="ApiKey" value="«abc»"/>`, `<string name="api_key">«abc»</string>`},
		"Dockerfile":         {"ENV API_TOKEN «abc»", "ENV API_TOKEN=«abc»"},
		"shop/settings.py":   {"SECRET_KEY = '«abc»'", `"PASSWORD": "«abc»",`, "SECRET_KEY = os.environ.get(NAME)"},
		"config/mail.php":    {"'password' => '«abc»',", "'password' => env('MAIL_PASSWORD'),"},
		"shop/login.py":      {`password = "typed in a test"`, `push("«ghp_` + strings.Repeat("a", 36) + `»")`},
		"locales/en.json":    {`"password": "Password",`},
		"docs/config/use.md": {"password: the one that you chose"},
	} {
		for _, line := range lines {
			want := regexp.MustCompile(`«.*?»`).ReplaceAllString(line, Masked)
			if got := Mask(file, strings.NewReplacer("«", "", "»", "").Replace(line)); got != want {
				t.Errorf("%s: got %q, want %q", file, got, want)
			}
		}
	}
}
