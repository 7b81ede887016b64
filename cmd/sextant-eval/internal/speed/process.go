package speed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// command prepares the program to work on dir.
func (b *bench) command(dir, cacheDir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, b.Program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "SEXTANT_CACHE_DIR="+cacheDir)
	return cmd
}

// output runs a command on the workspace, and accepts "nothing found".
func (b *bench) output(args ...string) ([]byte, error) {
	cmd := b.command(b.corpus.root.Dir, b.CacheDir, args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return nil, fmt.Errorf("sextant %s: %w: %s", args[0], err, &stderr)
	}
	return out, nil
}

// A usage is what one command cost.
type usage struct {
	took time.Duration
	peak int64 // resident bytes, or 0 if unknown
}

// medianUsage takes the median of each part by itself.
func medianUsage(runs []usage) usage {
	var times []time.Duration
	var peaks []int64
	for _, u := range runs {
		times, peaks = append(times, u.took), append(peaks, u.peak)
	}
	return usage{percentile(times, 50), percentile(peaks, 50)}
}

// index builds an index from nothing.
func (b *bench) index(dir, cacheDir string) (usage, error) {
	u, _, err := b.measure(dir, cacheDir, "index", "--rebuild", "-C", dir)
	return u, err
}

// measure runs a command, and returns its cost and all that it has printed.
func (b *bench) measure(dir, cacheDir string, args ...string) (u usage, output string, err error) {
	cmd := b.command(dir, cacheDir, args...)
	var printed strings.Builder
	cmd.Stdout, cmd.Stderr = &printed, &printed
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return u, "", err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			if u.took = time.Since(start); err != nil {
				return u, "", fmt.Errorf("sextant %s: %w: %.2000s", args[0], err, &printed)
			}
			return u, printed.String(), nil
		case <-time.After(10 * time.Millisecond):
			// The peak that wait reports would be at least this process's own.
			u.peak = max(u.peak, memory(cmd.Process, "VmHWM"))
		}
	}
}

// memory returns a size in bytes from Linux's status of a process, or 0.
func memory(p *os.Process, field string) int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	_, value, _ := strings.Cut(string(status), "\n"+field+":")
	return firstNumber(value) << 10
}

// ownMemory leaves out mapped files, which the system can drop at any time.
func ownMemory(p *os.Process) int64 { return memory(p, "RssAnon") }

// cpuTime returns how long the threads of a process have run on Linux, or 0.
func cpuTime(p *os.Process) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.Pid))
	for _, name := range threads {
		stat, _ := os.ReadFile(name)
		total += time.Duration(firstNumber(string(stat)))
	}
	return total
}

func firstNumber(text string) (n int64) {
	_, _ = fmt.Sscan(text, &n) // 0 stands for unknown
	return n
}
