package prose

import "testing"

func TestShownTitle(t *testing.T) {
	for written, want := range map[string]string{
		"Shop [![Build](https://example.com/b.svg)](https://example.com/ci)": "Shop",
		"Shop [![Build][badge]][ci] <img src=\"logo.png\">":                  "Shop",
		"![Shop](logo.png)": "Shop",
		"[1.2.0](https://example.com/compare) - May {#v1-2}": "1.2.0 - May",
		"<a name=\"use\"></a>Usage of `Map<K, V>` and a[0]":  "Usage of `Map<K, V>` and a[0]",
		"Shop |build| |docs|_":                               "Shop",
		"`Shop <https://example.com>`_ notes":                "Shop notes",
		"Shop image:https://example.com/b.svg[Build,link=x]": "Shop",
		"Either a | b | c":                                   "Either a | b | c",
	} {
		if got := shownTitle(written); got != want {
			t.Errorf("%q is shown as %q, want %q", written, got, want)
		}
	}
}
