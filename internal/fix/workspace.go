package fix

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

// workspace is a snapshot under edit. An object of the cluster is edited as a
// YAML file, so that files and objects are fixed by the same code.
type workspace struct {
	snap    *snapshot.Snapshot
	holders []*holder
}

// holder is a file or an object that holds a finding's setting.
type holder struct {
	Change
	path  string
	index int // in the snapshot's Files or Objects
}

func newWorkspace(snap *snapshot.Snapshot) *workspace { return &workspace{snap: snap} }

// holderOf finds the file or object at a source, or says why it cannot be edited.
func (w *workspace) holderOf(source checks.Source) (item *holder, why string) {
	ref := text.Object{Kind: source.Kind, Namespace: source.Namespace, Name: source.Name}
	name := cmp.Or(source.File, "\x00"+ref.String())
	if i := slices.IndexFunc(w.holders, func(h *holder) bool { return h.path == name }); i >= 0 {
		return w.holders[i], ""
	}
	item = &holder{path: name}
	if source.File != "" {
		if item.index = slices.IndexFunc(w.snap.Files, func(f snapshot.File) bool { return f.Path == name }); item.index >= 0 {
			item.File, item.Before = name, w.snap.Files[item.index].Content
		}
	} else if item.index = slices.IndexFunc(w.snap.Objects, func(o map[string]any) bool { return refOf(doc.FromValue(o)) == ref }); item.index >= 0 {
		item.Object = newObject(w.snap.Objects[item.index])
		if why = item.Object.frozen(); why != "" {
			return nil, why
		}
		item.Before = item.Object.yaml()
	}
	if item.index < 0 {
		return nil, "it is in a file on the node"
	}
	item.After = item.Before
	w.holders = append(w.holders, item)
	return item, ""
}

// snapshot is the snapshot with every edit so far.
func (w *workspace) snapshot() *snapshot.Snapshot {
	snap := *w.snap
	snap.Files, snap.Objects = slices.Clone(snap.Files), slices.Clone(snap.Objects)
	for _, item := range w.holders {
		if item.Object == nil {
			snap.Files[item.index].Content = item.After
		} else {
			snap.Objects[item.index] = decodeObject(item.After)
		}
	}
	return &snap
}

// with is the snapshot, or only item, with item as a file of the given content.
func (w *workspace) with(item *holder, content string, alone bool) *snapshot.Snapshot {
	file := snapshot.File{Path: item.path, Content: content, Named: true}
	if alone {
		return &snapshot.Snapshot{Files: []snapshot.File{file}}
	}
	snap := w.snapshot()
	if item.Object == nil {
		snap.Files[item.index] = file
		return snap
	}
	// A workload and its ConfigMaps share a namespace, and are only paired if both are files or both live.
	files := []snapshot.File{file}
	for i, manifest := range snap.Objects {
		if i != item.index && refOf(doc.FromValue(manifest)).Namespace == item.Object.Namespace {
			files = append(files, snapshot.File{Path: strconv.Itoa(i) + ".yaml", Content: newObject(manifest).yaml()})
		}
	}
	return &snapshot.Snapshot{Files: files}
}

func (w *workspace) changes() []Change {
	var changes []Change
	for _, item := range w.holders {
		if item.After != item.Before {
			slices.SortStableFunc(item.Removals, func(a, b Removal) int { return compareFindings(a.Finding, b.Finding) })
			changes = append(changes, item.Change)
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Name(), b.Name()) })
	return changes
}

// Name is the file's path, or the object as Kind/namespace/name.
func (c Change) Name() string {
	if c.Object != nil {
		return c.Object.String()
	}
	return c.File
}
