package locale

import "testing"

func TestUnusualTags(t *testing.T) {
	for file, want := range map[string]string{
		"locales/ckb.json": "ckb", "lang/de-swiss.json": "de", "lang/messages/sr-SP.json": "sr", "i18n/nan_Latn_pehoeji.json": "nan",
		"locales/app.json": "", "locales/api.json": "", "locales/my-page.json": "", "locales/de-dupe.js": "", "data/ckb.json": "",
	} {
		if got := Of(file).Language; got != want {
			t.Errorf("%s is in %q, want %q", file, got, want)
		}
	}
}
