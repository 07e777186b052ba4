package mask

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/vincent-petithory/dataurl"
)

const maxDecoded = 16 << 20

var (
	base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{16,}={0,2}`)
	// wrappedBase64 has full lines, as base64(1) and openssl write them, and then a last one.
	wrappedBase64 = regexp.MustCompile(`(?:[A-Za-z0-9+/]{60,}\r?\n[ \t]*)+[A-Za-z0-9+/]*={0,2}`)
	base64Line    = regexp.MustCompile(`[A-Za-z0-9+/=]+`)
	percentURL    = regexp.MustCompile(`\bdata:[\w/;=.+-]*,([^\s"]*%[^\s"]*)`)
)

// encodedParts masks the text inside base64, gzip and data URLs. A part is encoded anew only if it changes.
func encodedParts(s string, mask func(string) string) string {
	s = replace(percentURL, s, func(groups []string) string {
		if decoded, err := url.PathUnescape(groups[0]); err == nil {
			if masked := mask(decoded); masked != decoded {
				return dataurl.EscapeString(masked)
			}
		}
		return groups[0]
	})
	s = wrappedBase64.ReplaceAllStringFunc(s, func(wrapped string) string { return throughWrapped(wrapped, mask) })
	return base64Run.ReplaceAllStringFunc(s, func(run string) string {
		masked, _ := throughBase64(run, mask)
		return masked
	})
}

// throughWrapped masks base64 on several lines, and spreads the result over as many.
func throughWrapped(wrapped string, mask func(string) string) string {
	lines := base64Line.FindAllString(wrapped, -1)
	// What seems to be the last line may be the next word of the file.
	for _, count := range []int{len(lines), len(lines) - 1} {
		joined := strings.Join(lines[:count], "")
		masked, ok := throughBase64(joined, mask)
		if !ok {
			continue
		}
		if masked == joined {
			break
		}
		line := 0
		return base64Line.ReplaceAllStringFunc(wrapped, func(old string) string {
			if line++; line > count {
				return old
			}
			return masked[len(masked)*(line-1)/count : len(masked)*line/count]
		})
	}
	return wrapped
}

// throughBase64 reports whether encoded is text, perhaps gzipped, and returns it masked.
func throughBase64(encoded string, mask func(string) string) (string, bool) {
	content, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return encoded, false
	}
	zipped := bytes.HasPrefix(content, []byte{0x1f, 0x8b})
	if zipped {
		if content, err = gunzip(content); err != nil {
			return encoded, false
		}
	}
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 || len(content) > maxDecoded {
		return encoded, false
	}
	masked := mask(string(content))
	if masked == string(content) {
		return encoded, true
	}
	if content = []byte(masked); zipped {
		content = gzipped(content)
	}
	return base64.StdEncoding.EncodeToString(content), true
}

func gunzip(content []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, maxDecoded+1))
}

func gzipped(content []byte) []byte {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	// Writing to memory cannot fail.
	_, _ = writer.Write(content)
	_ = writer.Close()
	return buffer.Bytes()
}
