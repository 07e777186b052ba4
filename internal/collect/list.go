package collect

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	pageSize = 500
	// listTimeout is a little above the API server's own limit for one request.
	listTimeout  = 65 * time.Second
	listAttempts = 5
	maxRestarts  = 3

	acceptJSON     = "application/json"
	acceptProtobuf = "application/vnd.kubernetes.protobuf"
)

// protobufObject is a type of k8s.io/api.
type protobufObject interface {
	Marshal() ([]byte, error)
	Unmarshal([]byte) error
}

// resource is something to list.
type resource struct {
	schema.GroupResource
	// versions are tried in order until one is served. They share a wire format.
	versions      []string
	clusterScoped bool
	// empty returns the type to decode into if the server answers in JSON.
	empty        func() protobufObject
	metadataOnly bool
	pageSize     int
}

func namespaced(group, name string, empty func() protobufObject, olderVersions ...string) resource {
	return resource{
		GroupResource: schema.GroupResource{Group: group, Resource: name},
		versions:      append([]string{"v1"}, olderVersions...),
		empty:         empty,
	}
}

func clusterScoped(group, name string, empty func() protobufObject) resource {
	r := namespaced(group, name, empty)
	r.clusterScoped = true
	return r
}

func (r resource) path(version, namespace string) string {
	prefix := path.Join("/apis", r.Group, version)
	if r.Group == "" {
		prefix = "/api/" + version
	}
	if namespace != "" && !r.clusterScoped {
		prefix += "/namespaces/" + namespace
	}
	return prefix + "/" + r.Resource
}

// filter narrows a list.
type filter struct {
	// namespace defaults to the audit's.
	namespace      string
	fields, labels string
}

// named selects one object. Unlike a GET of it, that needs no verb but list.
func named(namespace, name string) filter {
	return filter{namespace: namespace, fields: "metadata.name=" + name}
}

// listing is one list across its pages, retries and restarts.
type listing struct {
	resource
	filter
	// One of these visits the items.
	visit     func(message) error
	visitJSON func(json.RawMessage) error

	// version is the one being read.
	version string
	// seen keeps an object from being visited twice when a page is read again.
	seen  map[uint64]struct{}
	pages protobufPages
}

// list passes each object to visit once. visit must not keep the message.
func (c *collector) list(ctx context.Context, r resource, f filter, visit func(message) error) outcome {
	return c.run(ctx, &listing{resource: r, filter: f, visit: visit})
}

// listJSON is list for types that are not in k8s.io/api.
func (c *collector) listJSON(ctx context.Context, r resource, f filter, visit func(json.RawMessage) error) outcome {
	return c.run(ctx, &listing{resource: r, filter: f, visitJSON: visit})
}

func (c *collector) run(ctx context.Context, l *listing) outcome {
	l.seen = map[uint64]struct{}{}
	namespace := cmp.Or(l.namespace, c.options.Namespace)
	err := c.listServed(ctx, l, namespace)
	if statusCode(err) == http.StatusForbidden && namespace == "" && !l.clusterScoped {
		// The list stays incomplete, but a blocker that this user can see is worth reporting.
		for _, fallback := range c.fallbackNamespaces() {
			_ = c.listServed(ctx, l, fallback)
		}
	}
	result := outcome{objects: len(l.seen)}
	if err != nil {
		result.failures = []failure{{err: err, what: l.String(), needs: permission{verb: "list", resource: l.GroupResource}}}
	}
	return result
}

func (c *collector) fallbackNamespaces() []string {
	if own := c.options.ContextNamespace; own != "" && own != systemNamespace {
		return []string{systemNamespace, own}
	}
	return []string{systemNamespace}
}

func (c *collector) listServed(ctx context.Context, l *listing, namespace string) (err error) {
	for _, l.version = range l.versions {
		if err = c.listPages(ctx, l, l.path(l.version, namespace)); statusCode(err) != http.StatusNotFound {
			break
		}
	}
	return err
}

func (c *collector) listPages(ctx context.Context, l *listing, path string) error {
	query := url.Values{"limit": {strconv.Itoa(cmp.Or(l.pageSize, pageSize))}}
	if l.fields != "" {
		query.Set("fieldSelector", l.fields)
	}
	if l.labels != "" {
		query.Set("labelSelector", l.labels)
	}
	req := request{path: path, query: query, accept: l.accept(), timeout: cmp.Or(c.requestTimeout, listTimeout), attempts: listAttempts}
	for restarts := 0; ; {
		var next string
		err := c.get(ctx, req, func(resp *http.Response) (err error) {
			next, err = l.readPage(resp)
			return err
		})
		var refusal *statusError
		switch {
		case errors.As(err, &refusal) && refusal.code == http.StatusGone && restarts < maxRestarts:
			// An API server offers a token that goes on from the same key in
			// newer data, which is as good for an audit. Without one, start again.
			if refusal.status != nil {
				next = refusal.status.Continue
			}
			restarts++
		case err != nil || next == "":
			return err
		case next == query.Get("continue"):
			return fmt.Errorf("%w: the list does not advance", errMalformed)
		}
		if query.Del("continue"); next != "" {
			query.Set("continue", next)
		}
	}
}

func (l *listing) accept() string {
	const asMetadata = ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
	switch {
	case l.visitJSON != nil:
		return acceptJSON
	case l.metadataOnly:
		return acceptProtobuf + asMetadata + "," + acceptJSON + asMetadata + "," + acceptJSON
	}
	return acceptProtobuf + "," + acceptJSON
}

func (l *listing) readPage(resp *http.Response) (next string, err error) {
	if l.visit != nil && strings.HasPrefix(resp.Header.Get("Content-Type"), acceptProtobuf) {
		return l.pages.read(resp.Body, l.offer)
	}
	return readJSONPage(resp.Body, l.offerJSON)
}

func (l *listing) offer(item message) error {
	metadata := item.field(objectMetadata)
	return l.once(objectKey(metadata.field(metaNamespace), metadata.field(metaName)), func() error { return l.visit(item) })
}

func (l *listing) offerJSON(item json.RawMessage) error {
	if l.visitJSON != nil {
		var object struct {
			Metadata struct{ Namespace, Name string }
		}
		if err := json.Unmarshal(item, &object); err != nil {
			return err
		}
		return l.once(objectKey([]byte(object.Metadata.Namespace), []byte(object.Metadata.Name)), func() error { return l.visitJSON(item) })
	}
	object := l.empty()
	if err := json.Unmarshal(item, object); err != nil {
		return err
	}
	encoded, err := object.Marshal()
	if err != nil {
		return err
	}
	return l.offer(encoded)
}

func (l *listing) once(key uint64, visit func() error) error {
	if _, seen := l.seen[key]; seen {
		return nil
	}
	if err := visit(); err != nil {
		return err
	}
	l.seen[key] = struct{}{}
	return nil
}

var keySeed = maphash.MakeSeed()

func objectKey(namespace, name []byte) uint64 {
	return maphash.Bytes(keySeed, namespace)*31 + maphash.Bytes(keySeed, name)
}
