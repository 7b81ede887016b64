package missed

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sextant/index"
)

var (
	//go:embed users.cjs
	typeScriptProgram string
	//go:embed Users.java
	javaProgram []byte
)

func askTypeScript(ctx context.Context, s *index.Snapshot, opts Options) ([]*Definition, error) {
	if opts.TypeScript == "" {
		return nil, errors.New("give --typescript, the folder of the typescript package")
	}
	compiler, err := filepath.Abs(opts.TypeScript)
	if err != nil {
		return nil, err
	}
	return askProgram(s, exec.CommandContext(ctx, "node", "-e", typeScriptProgram, compiler), ".ts", ".tsx", ".mts", ".cts")
}

func askJava(ctx context.Context, s *index.Snapshot, _ Options) (all []*Definition, err error) {
	dir, err := os.MkdirTemp("", "sextant-java")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	source := filepath.Join(dir, "Users.java")
	if err := os.WriteFile(source, javaProgram, 0o600); err != nil {
		return nil, err
	}
	return askProgram(s, exec.CommandContext(ctx, "java", source), ".java")
}

// askProgram gives a program the paths that have some extensions, one a line, and reads
// its definitions as JSON.
func askProgram(s *index.Snapshot, program *exec.Cmd, extensions ...string) (all []*Definition, _ error) {
	var paths []string
	for _, f := range s.Under("") {
		if isOwnCode(s, f) && slices.Contains(extensions, path.Ext(s.Path(f))) {
			paths = append(paths, s.Path(f))
		}
	}
	program.Dir, program.Stdin = s.Root().Dir, strings.NewReader(strings.Join(paths, "\n"))
	out, err := output(program)
	if err != nil {
		return nil, err
	}
	return all, json.Unmarshal(out, &all)
}
