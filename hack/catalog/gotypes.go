package main

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// The layout of internal/abi's types on 64-bit machines, since Go 1.17.
const (
	wordSize = 8
	// Offsets in a type's description.
	kindOffset    = 23
	elementOffset = 48
	fieldsOffset  = 56
	kindMask      = 1<<5 - 1
	// A field is its name, its type and its offset.
	fieldSize = 3 * wordSize
	// Flags in a name's first byte.
	nameExported = 1 << 0
	nameHasTag   = 1 << 1

	mostFields = 1000
)

// image is a program's data as it would be in memory. Reading outside it gives zeros.
type image []segment

type segment struct {
	address uint64
	data    []byte
}

func loadImage(path string) (image, error) {
	file, err := elf.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not a Linux program: %w", path, err)
	}
	defer file.Close()
	if file.Class != elf.ELFCLASS64 || file.Data != elf.ELFDATA2LSB {
		return nil, fmt.Errorf("%s is not built for a 64-bit little-endian machine", path)
	}
	var m image
	var relocations []byte
	for _, section := range file.Sections {
		if section.Flags&elf.SHF_ALLOC == 0 || section.Flags&elf.SHF_EXECINSTR != 0 || section.Type == elf.SHT_NOBITS {
			continue
		}
		data, err := section.Data()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if section.Type == elf.SHT_RELA {
			relocations = append(relocations, data...)
		} else {
			m = append(m, segment{section.Addr, data})
		}
	}
	// A position-independent program leaves its pointers to the loader. Those into itself name no symbol.
	for entry := range slices.Chunk(relocations, 3*wordSize) {
		place, symbol := m.from(binary.LittleEndian.Uint64(entry)), elf.R_SYM64(binary.LittleEndian.Uint64(entry[wordSize:]))
		if symbol == 0 && len(place) >= wordSize {
			copy(place, entry[2*wordSize:])
		}
	}
	return m, nil
}

// from is the bytes from an address to the end of its segment.
func (m image) from(address uint64) []byte {
	for _, s := range m {
		if address >= s.address && address-s.address < uint64(len(s.data)) {
			return s.data[address-s.address:]
		}
	}
	return nil
}

func (m image) word(address uint64) uint64 {
	var word [wordSize]byte
	copy(word[:], m.from(address))
	return binary.LittleEndian.Uint64(word[:])
}

// find gives every address that holds the pattern.
func (m image) find(pattern []byte) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for _, s := range m {
			for start := 0; ; start++ {
				i := bytes.Index(s.data[start:], pattern)
				if i < 0 {
					break
				}
				if start += i; !yield(s.address + uint64(start)) {
					return
				}
			}
		}
	}
}

// structWith finds a struct type by the name and tag of one of its fields.
func (m image) structWith(name, tag string) (goType, bool) {
	encoded := []byte{nameExported | nameHasTag}
	for _, part := range []string{name, tag} {
		encoded = append(binary.AppendUvarint(encoded, uint64(len(part))), part...)
	}
	for nameAddress := range m.find(encoded) {
		for field := range m.find(binary.LittleEndian.AppendUint64(nil, nameAddress)) {
			// The linker puts a struct's fields just after its description.
			for address := field; field-address < mostFields*fieldSize; address -= wordSize {
				t := goType{m, address}
				first, count := t.fieldList()
				if t.kind() == reflect.Struct && first > address && first <= field && field < first+count*fieldSize {
					return t, true
				}
			}
		}
	}
	return goType{}, false
}

// goType is the description of a type in an image.
type goType struct {
	image   image
	address uint64
}

type goField struct {
	tag reflect.StructTag
	typ goType
}

func (t goType) kind() reflect.Kind {
	return reflect.Kind(t.image.word(t.address+kindOffset) & kindMask)
}

// element is what a pointer or a slice holds.
func (t goType) element() goType { return goType{t.image, t.image.word(t.address + elementOffset)} }

func (t goType) fieldList() (first, count uint64) {
	list := t.address + fieldsOffset
	length, capacity := t.image.word(list+wordSize), t.image.word(list+2*wordSize)
	if length != capacity || length > mostFields {
		return 0, 0
	}
	return t.image.word(list), length
}

func (t goType) fields() []goField {
	first, count := t.fieldList()
	fields := make([]goField, count)
	for i := range count {
		address := first + i*fieldSize
		fields[i] = goField{tagOf(t.image.from(t.image.word(address))), goType{t.image, t.image.word(address + wordSize)}}
	}
	return fields
}

// tagOf reads a field's name record: flags, then the name and the tag, each after its length.
func tagOf(record []byte) reflect.StructTag {
	if len(record) == 0 || record[0]&nameHasTag == 0 {
		return ""
	}
	var part []byte
	record = record[1:]
	for range 2 {
		length, n := binary.Uvarint(record)
		if n <= 0 || length > uint64(len(record)-n) {
			return ""
		}
		part, record = record[n:][:length], record[n:][length:]
	}
	return reflect.StructTag(part)
}
