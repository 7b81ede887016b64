// Package chat asks one question of a server that speaks OpenAI's chat protocol. It does not
// know what the question is about.
//
// The key goes to that server and nowhere else. No redirect is followed, and the key is taken
// out of whatever comes back, since servers quote it in their complaints.
package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/secret"
)

// maxReply is the most bytes that are read of a response.
const maxReply = 1 << 20

// Ask returns the reply to some messages, which should fit a JSON Schema. Its error is fit to
// show. If ctx ends, so does the request, and the error is the context's.
func Ask(ctx context.Context, server config.LLM, messages []answer.ChatMessage, schema json.RawMessage) (string, error) {
	timed, cancel := context.WithTimeout(ctx, server.Timeout())
	defer cancel()
	settings := openai.DefaultConfig(server.Key)
	settings.BaseURL, settings.HTTPClient = server.URL, transport{}
	client := openai.NewClientWithConfig(settings)

	plain := openai.ChatCompletionRequest{Model: server.Model}
	for _, m := range messages {
		plain.Messages = append(plain.Messages, openai.ChatCompletionMessage{Role: string(m.Role), Content: m.Content})
	}
	guided := plain
	guided.ResponseFormat = &openai.ChatCompletionResponseFormat{
		Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
		JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: schema},
	}
	// The library leaves out a temperature of 0, and reasoning models take none.
	if guided.Temperature = math.SmallestNonzeroFloat32; openai.NewReasoningValidator().Validate(guided) != nil {
		guided.Temperature = 0
	}
	response, err := client.CreateChatCompletion(timed, guided)
	if status, _ := refusal(err); status == http.StatusBadRequest || status == http.StatusUnprocessableEntity {
		// Some servers know no schemas or temperatures, and this is the only way to find that out.
		response, err = client.CreateChatCompletion(timed, plain)
	}

	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err == nil && len(response.Choices) > 0:
		return WithoutKey(server, response.Choices[0].Message.Content), nil
	case timed.Err() != nil:
		return "", fmt.Errorf("%s did not answer within %v, which %s can raise", server.Host(), server.Timeout(), config.LLMTimeoutVariable)
	}
	return "", errors.New(describe(server, err))
}

// WithoutKey masks a server's key in a text.
func WithoutKey(server config.LLM, text string) string {
	const shortest = 8 // a local server takes any key, and one such as "none" is no secret
	if len(server.Key) < shortest {
		return text
	}
	return strings.ReplaceAll(text, server.Key, secret.Masked)
}

// A transport follows no redirect, and reads only so much of a response.
type transport struct{}

func (transport) Do(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, &unreachableError{err}
	}
	if response.StatusCode/100 == 3 {
		_ = response.Body.Close() // nothing was read
		return nil, &openai.RequestError{HTTPStatusCode: response.StatusCode}
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxReply)
	return response, nil
}

type unreachableError struct{ error }

// refusal returns the HTTP status of an error and the server's own words, or 0.
func refusal(err error) (status int, complaint string) {
	if refused, ok := errors.AsType[*openai.APIError](err); ok {
		return refused.HTTPStatusCode, refused.Message
	}
	if refused, ok := errors.AsType[*openai.RequestError](err); ok {
		return refused.HTTPStatusCode, ""
	}
	return 0, ""
}

// describe says why a request failed, and what may mend that.
func describe(server config.LLM, err error) string {
	if unreachable, ok := errors.AsType[*unreachableError](err); ok {
		return fmt.Sprintf("cannot reach %s: %s", server.Host(), WithoutKey(server, unreachable.Error()))
	}
	status, complaint := refusal(err)
	if status == 0 {
		return server.Host() + " did not answer with a chat completion"
	}
	said := fmt.Sprintf("%s answered HTTP %d %s", server.Host(), status, http.StatusText(status))
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return said + ": check " + config.LLMKeyVariable // the complaint may quote a part of the key
	case status == http.StatusTooManyRequests:
		said += ", a rate limit"
	case status/100 == 3:
		said += ", a redirect, which is never followed"
	case status == http.StatusNotFound:
		said += fmt.Sprintf(" (does %s end in /v1, and is %s right?)", config.LLMURLVariable, config.LLMModelVariable)
	}
	if complaint != "" {
		// It is masked before it is cut short, since the start of a secret may not look like one.
		said += fmt.Sprintf(": %.200q", secret.Mask("", WithoutKey(server, complaint)))
	}
	return said
}
