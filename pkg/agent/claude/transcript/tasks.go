package transcript

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/pkg/conversation"
)

const maxTasks = 1000

// listItem is a todo, which has content, or a task, which has the rest.
type listItem struct {
	Content     string `json:"content"`
	ID          id     `json:"id"`
	Subject     string `json:"subject"`
	Description string `json:"description"`
	Status      string `json:"status"`
}

// taskList follows both of the client's tools for a list.
type taskList struct {
	todos, tasks []listItem
	line         int
}

func (l *taskList) replaceTodos(todos []listItem, line int) {
	if todos != nil { // An empty list clears; a malformed one does not.
		l.todos, l.line = todos, line
	}
}

func createdID(o outcome, result string) id {
	_, rest, _ := strings.Cut(result, "#")
	number, _, _ := strings.Cut(rest, " ")
	return cmp.Or(o.Task.ID, id(number))
}

func (l *taskList) create(id id, in *toolInput, line int) {
	if i := l.find(id); i >= 0 { // The client began a new list.
		l.tasks = slices.Delete(l.tasks, i, i+1)
	}
	task := listItem{ID: id, Subject: in.Subject, Description: in.Description}
	l.tasks, l.line = appendLast(l.tasks, task, maxTasks), line
}

func (l *taskList) update(in *toolInput, line int) {
	l.merge(listItem{ID: in.TaskID, Subject: in.Subject, Description: in.Description, Status: in.Status})
	l.line = line
}

// refresh takes the client's snapshot, which knows of subagents' changes too.
func (l *taskList) refresh(snapshot []listItem) {
	for _, item := range snapshot {
		l.merge(item)
	}
}

func (l *taskList) merge(change listItem) {
	if i := l.find(change.ID); i >= 0 {
		t := &l.tasks[i]
		t.Subject, t.Description = cmp.Or(change.Subject, t.Subject), cmp.Or(change.Description, t.Description)
		t.Status = cmp.Or(change.Status, t.Status)
	} else if change.Subject != "" {
		l.tasks = appendLast(l.tasks, change, maxTasks)
	}
}

func (l *taskList) find(id id) int {
	return slices.IndexFunc(l.tasks, func(task listItem) bool { return id != "" && task.ID == id })
}

func (l *taskList) open() (open []conversation.Task) {
	for _, item := range slices.Concat(l.todos, l.tasks) {
		task := conversation.Task{ID: string(item.ID), Subject: item.Subject, Details: item.Description}
		task.Started = item.Status == "in_progress"
		if item.Content != "" {
			task.ID, task.Subject = "", item.Content
		}
		if task.Subject != "" && (task.Started || cmp.Or(item.Status, "pending") == "pending") {
			open = append(open, task)
		}
	}
	return open
}
