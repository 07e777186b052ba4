package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Every member has this time, a set mode and no owner, so that two builds give the same bytes.
var epoch = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// A member is a file that goes into the top of an archive.
type member struct {
	path string
	mode fs.FileMode
}

// pack returns a .zip if name ends so, and otherwise a .tar.gz.
func pack(name string, members []member) ([]byte, error) {
	var out bytes.Buffer
	newArchive := newTarGz
	if strings.HasSuffix(name, ".zip") {
		newArchive = newZip
	}
	add, finish := newArchive(&out)
	for _, m := range members {
		content, err := os.ReadFile(m.path)
		if err != nil {
			return nil, err
		}
		w, err := add(filepath.Base(m.path), m.mode, len(content))
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(content); err != nil {
			return nil, err
		}
	}
	err := finish()
	return out.Bytes(), err
}

type addFunc func(name string, mode fs.FileMode, size int) (io.Writer, error)

func newTarGz(out io.Writer) (add addFunc, finish func() error) {
	compressed := gzip.NewWriter(out)
	w := tar.NewWriter(compressed)
	add = func(name string, mode fs.FileMode, size int) (io.Writer, error) {
		return w, w.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(size), ModTime: epoch})
	}
	return add, func() error { return errors.Join(w.Close(), compressed.Close()) }
}

func newZip(out io.Writer) (add addFunc, finish func() error) {
	w := zip.NewWriter(out)
	add = func(name string, mode fs.FileMode, _ int) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(mode)
		return w.CreateHeader(header)
	}
	return add, w.Close
}
