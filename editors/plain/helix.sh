#!/usr/bin/env bash
# Tests the server in Helix, with no plugin, through a terminal. Run it in a copy
# of testdata/shop, with sextant, hx and tmux on PATH.
set -euo pipefail

home=$(mktemp -d)
terminal() { tmux -S "$home/tmux" -f /dev/null "$@"; }
trap 'terminal kill-server; rm -rf "$home"' EXIT

mkdir "$home/helix"
# As docs/protocol.md has it.
cat >"$home/helix/languages.toml" <<'END'
[language-server.sextant]
command = "sextant"
args = ["lsp"]

[[language]]
name = "python"
language-servers = ["sextant"]
END
printf '[editor.statusline]\nright = ["position"]\n' >"$home/helix/config.toml"

# Waits until a line of the screen matches a pattern.
see() {
	for _ in {1..300}; do
		terminal capture-pane -p | grep -Eq -- "$1" && return
		sleep 0.1
	done
	terminal capture-pane -p
	echo "FAIL  nothing on the screen matches: $1"
	exit 1
}

goto_todo() {
	terminal send-keys ":open api/routes.py:10:3" Enter
	see 'api/routes.py +10:3'
}

# With one file for a goal, going to its definition needs no picker.
printf '[resolve]\nmax_files = 1\n' >.sextant.toml
sextant index >/dev/null
XDG_CONFIG_HOME=$home XDG_CACHE_HOME=$home terminal new-session -d -x 140 -y 40 "hx -v --log '$home/log' api/routes.py"
# Helix drops what is asked before a server has started, and only its log tells when that is.
for _ in {1..300}; do
	grep -qs 'textDocument/didOpen' "$home/log" && break
	sleep 0.1
done

goto_todo
terminal send-keys Space k
see 'Files for this goal|Best guesses for this goal'
echo "ok    a hover on a TODO shows its files"

terminal send-keys Escape
see 'def get_health'
terminal send-keys Space a
see 'Resolve files for this goal'
terminal send-keys Enter
see 'search the workspace symbols'
terminal send-keys Space S '?'
see 'billing/ledger.py:8 \(0\.'
terminal send-keys Enter
see 'billing/ledger.py +8:1'
echo "ok    the files of a code action are among the workspace symbols"

terminal send-keys ":open api/routes.py:6:12" Enter
see 'api/routes.py +6:12'
terminal send-keys g d
see 'auth/oauth.py +12:5'
echo "ok    a name leads to its definition"

goto_todo
terminal send-keys g d
see 'billing/ledger.py +8:1'
echo "ok    the definition of a TODO is its files"
