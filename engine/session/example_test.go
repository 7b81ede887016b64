package session_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"sextant/engine/session"
)

// The examples work in a copy of testdata/python, a small web application.

func Example() {
	s, err := session.Open(webauth, session.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()

	result, err := s.Resolve(context.Background(), session.ResolveRequest{
		Goal:   session.Goal{Text: "validate_token accepts a token that has expired"},
		Cutoff: session.Cutoff{Limit: new(1)},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		fmt.Println(file.Path, file.Symbols[0].Name)
	}
	// Output: webauth/auth/oauth.py validate_token
}

func ExampleSession_Dependencies() {
	s, err := session.Open(webauth, session.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()

	result, err := s.Dependencies(context.Background(), session.DependenciesRequest{
		NodeRequest: session.NodeRequest{Reference: "oauth.py"},
		Reverse:     true,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, edge := range result.Graph.Edges {
		fmt.Println(edge.From, edge.Kind, edge.To)
	}
	// Output:
	// mod:webauth/api/routes.py imports mod:webauth/auth/oauth.py
	// mod:webauth/auth/__init__.py imports mod:webauth/auth/oauth.py
	// mod:tests/test_oauth.py imports mod:webauth/auth/oauth.py
}

// A program that keeps running has the session follow the disk, and tells it of
// text that is not saved.
func ExampleSession_SetBuffer() {
	s, err := session.Open(webauth, session.Options{Watch: true})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()

	s.SetBuffer("webauth/draft.py", []byte("import os\n\ndef rotate_keys(): pass\n"))
	found, err := s.FindNode(context.Background(), session.NodeRequest{Reference: "rotate_keys"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Node.ID, found.Node.Line)
	// Output: fn:webauth/draft.py:rotate_keys 3
}

func ExampleInputError() {
	s, err := session.Open(webauth, session.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()

	_, err = s.Pack(context.Background(), session.PackRequest{Goal: session.Goal{Text: "Expire tokens"}, Budget: new(0)})
	if bad, ok := errors.AsType[*session.InputError](err); ok {
		fmt.Printf("%s: %v\n", bad.Field, bad)
	}
	// Output: budget: budget must be at least 1, not 0
}
