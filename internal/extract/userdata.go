package extract

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

// userData reads what a machine runs at first boot: MIME parts, cloud-init, a NodeConfig or a script.
func (s scope) userData(n doc.Node) {
	content := n.Text()
	start := firstContent(content.String())
	switch {
	case start == "" || strings.HasPrefix(start, "[") || strings.HasPrefix(start, "<"): // Bottlerocket, Windows
	case isMultipart(start) || yamlStart.MatchString(start) || strings.HasPrefix(strings.TrimSpace(content.String()), "#!"):
		s.embedded(content, "")
	default:
		s.embedded(content, "user-data.sh")
	}
}

var yamlStart = regexp.MustCompile(`^(?:---|\{|[\w-]+:\s)`)

func isMultipart(start string) bool {
	header := strings.ToLower(start[:min(len(start), 512)])
	return (strings.HasPrefix(header, "mime-version:") || strings.HasPrefix(header, "content-type:") || strings.HasPrefix(header, "from ")) &&
		strings.Contains(header, "multipart/")
}

// mimeEntity splits off the headers of a message or a part, named in lower case.
func mimeEntity(entity text.Text) (headers map[string]string, body text.Text) {
	headers = map[string]string{}
	last, at := "", 0
	for line := range strings.Lines(entity.String()) {
		name, value, isHeader := strings.Cut(line, ":")
		switch {
		case strings.TrimSpace(line) == "":
			return headers, entity.From(at + len(line))
		case isBlank(line[0]) && len(headers[last]) < 1024:
			headers[last] += " " + strings.TrimSpace(line)
		case isHeader:
			last = strings.ToLower(name)
			headers[last] = strings.TrimSpace(value)
		case !strings.HasPrefix(line, "From "):
			return headers, entity.From(at)
		}
		at += len(line)
	}
	return headers, entity.From(at)
}

var mimeBoundary = regexp.MustCompile(`(?i)boundary=(?:"([^"]+)"|([^\s;]+))`)

// multipart reads each part of a MIME message. mime/multipart would lose their places.
func (s scope) multipart(message text.Text) {
	headers, body := mimeEntity(message.TrimSpace())
	m := mimeBoundary.FindStringSubmatch(headers["content-type"])
	if m == nil {
		s.report(message, errors.New("the MIME message names no boundary"))
		return
	}
	boundary, start, at := "--"+m[1]+m[2], -1, 0
	for line := range strings.Lines(body.String()) {
		if mark := strings.TrimSpace(line); mark == boundary || mark == boundary+"--" {
			if start >= 0 {
				s.mimePart(body.Slice(start, at))
			}
			if start = at + len(line); mark != boundary {
				return
			}
		}
		at += len(line)
	}
	if start >= 0 {
		s.mimePart(body.From(start))
	}
}

func (s scope) mimePart(part text.Text) {
	headers, body := mimeEntity(part)
	contentType, name := strings.ToLower(headers["content-type"]), ""
	switch {
	case strings.HasPrefix(contentType, "multipart/"):
		body = part
	case strings.Contains(contentType, "shellscript") && !strings.HasPrefix(strings.TrimSpace(body.String()), "#!"):
		name = "user-data.sh"
	}
	body, err := decodeAs(body, strings.ToLower(headers["content-transfer-encoding"]))
	if s.report(part, err); err == nil {
		s.embedded(body, name)
	}
}

// decodeAs undoes an encoding that is named as in cloud-init: b64, gz+base64 and the like.
func decodeAs(content text.Text, encoding string) (text.Text, error) {
	if containsAny(encoding, "b64", "base64") {
		if markUnknown(content).Undecided() {
			return text.Text{}, nil
		}
		var err error
		if content, err = DecodeBase64(content); err != nil {
			return content, err
		}
	}
	return Gunzip(content)
}

// cloudConfig reads the files and commands of cloud-init.
func (s scope) cloudConfig(root doc.Node) bool {
	files, boot, run := root.Get("write_files"), root.Get("bootcmd"), root.Get("runcmd")
	if !files.Exists() && !boot.Exists() && !run.Exists() {
		return false
	}
	s.together(func(s scope) {
		s.writeFiles(files)
		s.commands(boot, run)
	})
	return true
}

// writeFiles reads a list of path, content and encoding.
func (s scope) writeFiles(files doc.Node) {
	for _, file := range files.Items() {
		content, encoding := file.Get("content").Text(), file.Get("encoding").String()
		if strings.HasPrefix(encoding, "gz") && strings.HasPrefix(content.String(), "H4sI") {
			encoding = "base64" // tagged !!binary
		}
		s.encodedFile(file.Get("path").String(), content, encoding)
	}
}

func (s scope) encodedFile(hostPath string, content text.Text, encoding string) {
	decoded, err := decodeAs(content, encoding)
	if err == nil {
		s.landsAt(hostPath, decoded)
	} else if IsHostFile(hostPath) {
		s.report(content, fmt.Errorf("%s: %w", hostPath, err))
	}
}

// landsAt reads a file that an installer puts on a host: by its path if that says what it is, or else by its content.
func (s scope) landsAt(hostPath string, content text.Text) {
	switch {
	case content.Len() == 0:
	case IsHostFile(hostPath):
		s.adopt(content, func(content text.Text) ([]Config, error) { return HostFile(hostPath, content) })
	case mayHoldSettings(content.String()) || patchTarget(hostPath) != "":
		s.embedded(content, hostPath)
	}
}

// commands reads lists of commands that run in one shell. A command may be a list of words.
func (s scope) commands(lists ...doc.Node) {
	var script text.Builder
	for _, list := range lists {
		for _, command := range list.Items() {
			script.Write(command.Text())
			for _, word := range command.Items() {
				script.WriteString("'")
				for i, piece := range word.Text().Split("'") {
					if i > 0 {
						script.WriteString(`'\''`)
					}
					script.Write(piece)
				}
				script.WriteString("' ")
			}
			script.WriteString("\n")
		}
	}
	s.embedded(script.Text(), "commands.sh")
}
