package ruby

import "testing"

func TestSingular(t *testing.T) {
	for plural, want := range map[string]string{
		"stories": "story", "movies": "movie", "statuses": "status", "warehouses": "warehouse", "clauses": "clause",
		"addresses": "address", "email_aliases": "email_alias", "courses": "course", "sales_people": "sales_person",
	} {
		if got := singular(plural); got != want {
			t.Errorf("one of %s is %q, want %q", plural, got, want)
		}
	}
}
