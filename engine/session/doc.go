// Package session is Sextant's Go API: an open workspace, and every question
// that can be put to it. The command line and the language server are thin
// layers over it, so a program that uses it gets the same answers as they do.
//
// [Open] returns a [Session]. Each question is one method, which takes a
// context and a request, and returns plain data of package
// [sextant/engine/answer], which stays valid after the session is closed:
//
//   - [Session.Resolve], [Session.Plan], [Session.Pack] and [Session.Search] take a goal.
//   - [Session.Impact] takes a change, and [Session.Map] a folder or a file.
//   - [Session.FindNode], [Session.Dependencies], [Session.Calls], [Session.Complete] and [Session.Symbols] take a name.
//   - [Session.NameAt], [Session.References], [Session.Implementations], [Session.Callables] and
//     [Session.Landmarks] take a document that is open in an editor.
//   - [Session.Status], [Session.Index] and [Session.PullModel] look after the index.
//
// Finding nothing is a result. A request that is at fault gets an [*InputError],
// before anything is waited for. A question whose context ends stops its work,
// and returns the context's error.
//
// Paths start at the workspace's root and use "/". Lines count from 1, and
// offsets count bytes.
//
// # Several folders
//
// [Join] makes one session of several, such as a service and its client. A question
// about a goal, a name or a change then goes to all of them, and each result names its
// folder.
//
// # Staying fresh
//
// By default a session does nothing between questions, and each question begins
// by looking for the files that have changed. With [Options.Watch], it indexes
// in the background and follows the disk, which makes each question cheaper.
// [Options.Resident] indexes in the background too, yet still looks before each
// question. In all three, [Session.SetBuffer] puts unsaved text in the place of a file.
package session
