package compact

import (
	"fmt"
	"strings"

	"hookctl/pkg/conversation"
)

type stepKind uint8

const (
	prompt    stepKind = iota // typed by the user
	generated                 // on the user's side, but typed by nobody
	prose                     // the agent's own words
	call                      // a call together with its result
	unseen                    // goes to the archive alone: thinking, and our own earlier preface
)

// step is one thing that was said or done.
type step struct {
	kind  stepKind
	index int
	// message is where the text comes from. A call has it only if it can stay as
	// it is, which takes a message with no other result.
	message *conversation.Message
	// text is that of a prompt, of prose or of a call's result.
	text *passage
	// reminders come with the message, and go if it is rebuilt.
	reminders []*passage
	// attachments counts the user's images, which only the original message can carry.
	attachments int

	call, result *conversation.Block
	// reply is the agent's message that made the call.
	reply *conversation.Message
	act   Act
	// inputs are the fields of the call that are too long to keep in any case.
	inputs []*passage
	// words are the user's, sent along with the result.
	words string
	// mediaFiles are the names under which the result's images are saved.
	mediaFiles []string
	// parallel marks a call that was made before the previous one was answered.
	parallel bool
	// edited and mentioned tell that a later call changed the file, or a later command named it.
	edited, mentioned bool
	// hasOldCopy marks a message that came with a file's text, and so cannot stay as it is.
	hasOldCopy bool
	// settled marks a command that ran again later.
	settled bool

	// age is how many bytes of the conversation follow.
	age int
	// saved is where the archive has this step.
	saved span
	// shown is when the step stays as a message, and listed when it gets a line in a list of calls.
	shown, listed rank
	// original is when the message stays as it is, with all its reminders and images.
	original rank
}

// isShort reports an argument that stays with its call in any case.
func (f *Field) isShort() bool { return f.Role == Argument && len(f.Text) < 200 }

// outliner pairs each call with its result. A call becomes a step where its result stands.
type outliner struct {
	*compaction
	waiting []*step
	seen    map[string]bool
	// answered counts the results so far, and asked gives that count for each waiting call.
	answered int
	asked    map[*step]int
}

func (c *compaction) outline(messages []conversation.Message) error {
	o := outliner{compaction: c, seen: map[string]bool{}, asked: map[*step]int{}}
	for i := range messages {
		add := o.addUser
		if messages[i].Role == conversation.Assistant {
			add = o.addAssistant
		}
		if err := add(&messages[i]); err != nil {
			return err
		}
	}
	o.abandonCalls()
	return nil
}

func (o *outliner) add(s *step, text string) *step {
	s.index, s.shown, s.listed, s.original = len(o.steps), never, never, never
	s.text = s.newPassage(text)
	o.steps = append(o.steps, s)
	return s
}

func (o *outliner) addAssistant(message *conversation.Message) error {
	for i := range message.Blocks {
		switch block := &message.Blocks[i]; block.Kind {
		case conversation.Thinking:
			// Thinking is signed together with all that came before it, so the model cannot use it again.
			if block.Text != "" {
				o.add(&step{kind: unseen}, block.Text)
			}
		case conversation.Text:
			if strings.TrimSpace(block.Text) != "" {
				o.add(&step{kind: prose}, block.Text)
			}
		case conversation.Call:
			if o.seen[block.CallID] {
				o.add(&step{kind: unseen}, string(block.Input)) // The API takes each id once.
				continue
			}
			s := &step{kind: call, call: block, reply: message}
			o.seen[block.CallID], o.asked[s], o.waiting = true, o.answered, append(o.waiting, s)
		default:
			return fmt.Errorf("%w: %.40s", ErrUnknown, block.Text)
		}
	}
	return nil
}

func (o *outliner) addUser(message *conversation.Message) error {
	var texts, reminders []string
	var last *step
	attachments, results := 0, 0
	for i := range message.Blocks {
		switch block := &message.Blocks[i]; block.Kind {
		case conversation.Text:
			texts = append(texts, block.Text)
		case conversation.Reminder:
			reminders = append(reminders, block.Text)
		case conversation.Attachment:
			attachments++
		case conversation.Result:
			if s := o.answer(block); s != nil {
				last = s
			} else {
				o.add(&step{kind: unseen}, block.Text) // The client sends no result without its call.
			}
			results++
		default:
			return fmt.Errorf("%w: %.40s", ErrUnknown, block.Text)
		}
	}
	text := strings.Join(texts, "\n")
	quotesUs := isMarker(text) && !isOurs(strings.TrimSpace(text))
	untyped, canStay := message.Generated && !quotesUs, message.Handle != "" && results <= 1
	switch {
	case attachments > 0 && !canStay:
		return fmt.Errorf("%w: an image of the user's in a message that cannot stay", ErrUnknown)
	case last != nil:
		last.words = text
	case strings.HasPrefix(text, PrefaceStart) && untyped && attachments == 0:
		last = o.add(&step{kind: unseen}, text)
	case strings.TrimSpace(text) == "" && attachments == 0:
		o.addLooseReminders(reminders)
		return nil
	case untyped && attachments == 0:
		last = o.addNotice(text)
	default:
		o.abandonCalls()
		last = o.add(&step{kind: prompt}, text)
	}
	if last.kind == unseen {
		o.addLooseReminders(reminders)
		return nil
	}
	if last.attachments = attachments; results <= 1 {
		last.message = message
	}
	for _, reminder := range reminders {
		p := last.newPassage(reminder)
		p.notice, last.reminders = o.Client.Classify(reminder, last.text.text), append(last.reminders, p)
	}
	return nil
}

// addLooseReminders makes a step of each reminder that comes with no message.
func (o *outliner) addLooseReminders(reminders []string) {
	for _, reminder := range reminders {
		if strings.TrimSpace(reminder) != "" {
			o.addNotice(reminder)
		}
	}
}

func (o *outliner) addNotice(text string) *step {
	s := o.add(&step{kind: generated}, text)
	s.text.notice = o.Client.Classify(text[len(leadingMarkers(text)):], "")
	return s
}

// answer returns nil for a result that no call waits for.
func (o *outliner) answer(result *conversation.Block) *step {
	for i, s := range o.waiting {
		if s.call.CallID == result.CallID {
			o.waiting = append(o.waiting[:i], o.waiting[i+1:]...)
			o.finish(s, result)
			return s
		}
	}
	return nil
}

// abandonCalls answers the calls that were left without a result, as the API demands.
func (o *outliner) abandonCalls() {
	for _, s := range o.waiting {
		o.finish(s, &conversation.Block{Kind: conversation.Result, CallID: s.call.CallID, Text: noResult, Failed: true})
	}
	o.waiting = nil
}

func (o *outliner) finish(s *step, result *conversation.Block) {
	s.result, s.parallel, s.act = result, o.asked[s] < o.answered, o.Client.Describe(s.call, result)
	o.answered++
	o.add(s, result.Text)
	for i := range s.act.Fields {
		if field := &s.act.Fields[i]; !field.isShort() {
			p := s.newPassage(field.Text)
			p.field, s.inputs = field, append(s.inputs, p)
		}
	}
}

func (s *step) newPassage(text string) *passage { return &passage{step: s, text: text, whole: never} }

// passages are all the texts of a step.
func (s *step) passages(yield func(*passage) bool) {
	for _, group := range [...][]*passage{s.inputs, {s.text}, s.reminders} {
		for _, p := range group {
			if !yield(p) {
				return
			}
		}
	}
}

// succeeded reports a call of the given kind that took effect.
func (s *step) succeeded(verb Verb) bool {
	return s.kind == call && s.act.Verb == verb && !s.result.Failed
}

func (s *step) isRoutine() bool { return s.kind == generated && s.text.notice.Kind == Routine }

func (s *step) changesFile() bool { return s.succeeded(Writes) || s.succeeded(Edits) }

// file is the file whose text the call shows or changes, if any.
func (s *step) file() string {
	if s.succeeded(Reads) || s.changesFile() {
		return s.act.Subject
	}
	return ""
}
