package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/eval"
	"sextant/index/files"
)

func secretsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "secrets FOLDER...",
		Short: "List every line of some projects in which a value would be masked",
		Long: `Search every text file of each project as the gate does, and print each line that
has a secret, with the secret between « and ». A last line for each project counts them.
Withheld files are only counted.

The output holds the secrets. It is for reading what is masked wrongly.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			for _, dir := range dirs {
				if err := listSecrets(cmd.Context(), cmd.OutOrStdout(), dir); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func listSecrets(ctx context.Context, out io.Writer, dir string) error {
	root, err := files.FindRoot(dir)
	if err != nil {
		return err
	}
	listing, err := files.List(ctx, root, nil)
	if err != nil {
		return err
	}
	var report strings.Builder
	var lines, masked, withheld int
	for _, path := range listing.Paths {
		raw, reason := files.Read(root, path, math.MaxInt32)
		decoded, err := files.Formats{}.Decode(path, raw)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case reason != "" || err != nil:
		case eval.IsWithheld(path):
			withheld++
		default:
			lines += strings.Count(string(decoded.Bytes), "\n")
			masked += listSecretsIn(&report, path, string(decoded.Bytes))
		}
	}
	_, err = fmt.Fprintf(out, "%s%s: %d of %d lines masked; files withheld: %d\n", &report, dir, masked, lines, withheld)
	return err
}

// listSecretsIn writes a row for each secret of a file, and returns how many lines have one.
func listSecretsIn(report *strings.Builder, path, text string) (masked int) {
	const around = 60 // bytes on each side, since a line may be very long
	line, at := 1, 0
	for _, span := range eval.FindSecrets(path, text) {
		passed := strings.Count(text[at:span.Start], "\n")
		if passed > 0 || masked == 0 {
			masked++
		}
		line, at = line+passed, span.Start
		before := text[max(0, span.Start-around):span.Start]
		after, _, _ := strings.Cut(text[span.End:min(len(text), span.End+around)], "\n")
		row := fmt.Sprintf("%s«%.*s»%s", before[strings.LastIndexByte(before, '\n')+1:], around, text[span.Start:span.End], after)
		fmt.Fprintf(report, "%s:%d: %s\n", path, line, strings.ToValidUTF8(strings.TrimSpace(row), ""))
	}
	return masked
}
