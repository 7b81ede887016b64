package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/eval"
	"sextant/index"
)

// A replier returns a model's reply to the messages of one case.
type replier func(ctx context.Context, c cases.Case, messages []answer.ChatMessage, schema json.RawMessage) (string, error)

func rerankCommand() *cobra.Command {
	var flags walkFlags
	var exchange string
	cmd := &cobra.Command{
		Use:   "rerank CASES.jsonl...",
		Short: "Measure a language model's second opinion",
		Long: `Put each case's shortlist to the server of SEXTANT_LLM_URL, as --rerank does. A case
whose reply is of no use keeps the local order.

With --exchange nothing is sent. Each request is written to ID.request.json in that
folder, and its reply is read from ID.reply.txt. So run it once, have any model write
the replies, and run it again.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			all, err := cases.Read(args...)
			if err != nil {
				return err
			}
			ask, err := newReplier(exchange)
			if err != nil {
				return err
			}
			walker, local, reranked, used := flags.walker(cmd), orderTally{name: "local"}, orderTally{name: "reranked"}, share{}
			err = walker.Walk(cmd.Context(), all, func(i int, s *index.Snapshot) error {
				ctx, gate := eval.NewGate(cmd.Context())
				req := all[i].Request()
				req.Shortlist = eval.Shortlist
				ranking, err := eval.Resolve(ctx, s, walker.Config, req)
				if err != nil {
					return fmt.Errorf("%s: %w", all[i].ID, err)
				}
				gate.NoteRequest(req)
				gate.NoteFiles(s, ranking)
				local.add(all[i], pathsOf(ranking))
				if request := eval.NewRerankRequest(gate, ranking, ""); request != nil {
					reply, err := ask(ctx, all[i], request.Messages, request.Schema())
					if err == nil {
						err = request.Apply(ranking, reply)
					}
					if used.count(err == nil); err != nil {
						cmd.PrintErrf("%s: %v\n", all[i].ID, err)
					}
				}
				reranked.add(all[i], pathsOf(ranking))
				return ctx.Err()
			})
			if err != nil {
				return err
			}
			t := newTable(cmd.OutOrStdout(), "order", "n", "Acc@1", "Acc@5", "usable replies")
			t.row(local.cells()...)
			t.row(append(reranked.cells(), used.percent())...)
			return t.Flush()
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&exchange, "exchange", "", "`folder` for the requests and the replies, in place of a server")
	return cmd
}

// newReplier goes through the files of a folder, or to the user's server if that is "".
func newReplier(folder string) (replier, error) {
	if folder == "" {
		server, err := config.LoadLLM()
		return func(ctx context.Context, _ cases.Case, messages []answer.ChatMessage, schema json.RawMessage) (string, error) {
			return eval.AskModel(ctx, server, messages, schema)
		}, err
	}
	return func(_ context.Context, c cases.Case, messages []answer.ChatMessage, _ json.RawMessage) (string, error) {
		name := filepath.Join(folder, url.QueryEscape(c.ID))
		request, _ := json.MarshalIndent(messages, "", "  ") // strings always encode
		writeErr := os.WriteFile(name+".request.json", request, 0o600)
		reply, readErr := os.ReadFile(name + ".reply.txt")
		return string(reply), cmp.Or(writeErr, readErr)
	}, os.MkdirAll(folder, 0o700)
}
