package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/cmd/sextant-eval/internal/draw"
	"sextant/cmd/sextant-eval/internal/routes"
	"sextant/index/files"
)

func drawCommand() *cobra.Command {
	var listFile string
	var limit int
	cmd := &cobra.Command{
		Use:   "draw messages|literals|urls|variables DIR",
		Short: "Make cases that quote a text, paste a URL or name a variable",
		Long: `Print cases for "accuracy", drawn at random from the last commit of the clone at DIR.

  messages   quote a text of a catalog; the answer is the file that has its key
  literals   quote a sentence that is written in the code
  urls       paste the URL of a route in --list; the answer is the file of its handler
  variables  name an environment variable; the answer is the file that reads it

Each answer is the only source file in which a plain search finds the string.`,
		Example: "  sextant-eval draw messages ~/src/shop > messages.jsonl\n  sextant-eval accuracy --repos ~/src messages.jsonl",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if limit < 1 {
				return errors.New("--limit must be at least 1")
			}
			root, err := files.FindRoot(args[1])
			if err != nil {
				return err
			}
			tree, err := draw.Read(cmd.Context(), root.Dir, filepath.Base(root.Dir))
			if err != nil {
				return err
			}
			drawn, err := drawCases(tree, args[0], listFile, limit)
			if err == nil && len(drawn) == 0 {
				err = errors.New("no string makes a case")
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetEscapeHTML(false)
			for i := 0; i < len(drawn) && err == nil; i++ {
				err = encoder.Encode(drawn[i])
			}
			return err
		},
	}
	cmd.Flags().IntVar(&limit, "limit", 20, "how many cases to make")
	cmd.Flags().StringVar(&listFile, "list", "", "`file` of routes as for \"routes\", each with a \"handler\": its name or its file")
	return cmd
}

func drawCases(tree *draw.Tree, kind, listFile string, limit int) ([]cases.Case, error) {
	switch kind {
	case "messages":
		return tree.Messages(limit), nil
	case "literals":
		return tree.Literals(limit), nil
	case "variables":
		return tree.Variables(limit), nil
	case "urls":
		if listFile == "" {
			return nil, errors.New("urls need a --list of routes")
		}
		text, err := os.ReadFile(listFile)
		if err != nil {
			return nil, err
		}
		list, err := routes.ReadList(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", listFile, err)
		}
		return tree.URLs(list, limit), nil
	}
	return nil, fmt.Errorf("cannot draw %q: want messages, literals, urls or variables", kind)
}
