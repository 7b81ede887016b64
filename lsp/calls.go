package lsp

import (
	"context"
	"encoding/json"
	"errors"

	"go.lsp.dev/protocol"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// This file serves the call hierarchy. An item's data is the id of its node, which survives
// edits that move the definition.

func (st state) prepareCallHierarchy(ctx context.Context, params *protocol.CallHierarchyPrepareParams) ([]protocol.CallHierarchyItem, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || v.features.References == "off" {
		return nil, err
	}
	found, err := v.own.Callables(ctx, v.usesRequest(params.Position))
	return convert(found, v.hierarchyItem), err
}

func (st state) incomingCalls(ctx context.Context, params *protocol.CallHierarchyIncomingCallsParams) ([]protocol.CallHierarchyIncomingCall, error) {
	c := st.callIn(params.Item.URI)
	calls, err := c.callsOf(ctx, params.Item, true)
	return convert(calls, func(call answer.Call) protocol.CallHierarchyIncomingCall {
		item := c.hierarchyItem(call.Callable)
		if call.Through != nil {
			item.Detail = new("through " + call.Through.Qualified() + ", " + *item.Detail)
		}
		return protocol.CallHierarchyIncomingCall{From: item, FromRanges: c.rangesIn(item, call.Sites)}
	}), err
}

func (st state) outgoingCalls(ctx context.Context, params *protocol.CallHierarchyOutgoingCallsParams) ([]protocol.CallHierarchyOutgoingCall, error) {
	c := st.callIn(params.Item.URI)
	calls, err := c.callsOf(ctx, params.Item, false)
	return convert(calls, func(call answer.Call) protocol.CallHierarchyOutgoingCall {
		return protocol.CallHierarchyOutgoingCall{To: c.hierarchyItem(call.Callable), FromRanges: c.rangesIn(params.Item, call.Sites)}
	}), err
}

func (c call) callsOf(ctx context.Context, item protocol.CallHierarchyItem, incoming bool) ([]answer.Call, error) {
	var id string
	if json.Unmarshal(item.Data, &id) != nil {
		return nil, badParams(errors.New("the item lacks the data that textDocument/prepareCallHierarchy gave it"))
	}
	return c.own.Calls(ctx, session.CallsRequest{ID: id, Incoming: incoming})
}

func (c call) hierarchyItem(n answer.Callable) protocol.CallHierarchyItem {
	info := c.symbolInformation(n.Node)
	id, _ := json.Marshal(n.ID) // a string always encodes
	whole := protocol.Range{Start: lineRange(n.StartLine).Start, End: lineRange(n.EndLine + 1).Start}
	return protocol.CallHierarchyItem{
		Name: shortName(n.Node), Kind: info.Kind, Detail: new(answer.InFolder(n.Folder, n.Path)),
		URI: info.Location.URI, Range: whole, SelectionRange: info.Location.Range, Data: id,
	}
}

func shortName(n answer.Node) string {
	if n.IsFile() || n.Owner == "" {
		return n.Name
	}
	return n.Owner + "." + n.Name
}

// rangesIn keeps the sites in an item's file, since a range cannot name another. A type may
// have parts in several.
func (c call) rangesIn(item protocol.CallHierarchyItem, sites []answer.Site) []protocol.Range {
	ranges := []protocol.Range{}
	for _, site := range sites {
		if at := c.location(site); at.URI == item.URI {
			ranges = append(ranges, at.Range)
		}
	}
	return ranges
}
