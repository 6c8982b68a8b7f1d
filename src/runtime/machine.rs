//! The defaults that come from the machine or its container.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// What Slurm grants this task. It says so even where it does not enforce that.
struct Slurm<F>(F);

fn slurm() -> Slurm<impl Fn(&str) -> Option<String>> {
    Slurm(|name: &str| std::env::var(name).ok())
}

impl<F: Fn(&str) -> Option<String>> Slurm<F> {
    fn number(&self, name: &str) -> Option<u64> {
        self.0(name)?.trim().parse().ok().filter(|&number| number > 0)
    }

    /// This node's entry in a list such as `2(x3),1`.
    fn for_this_node(&self, name: &str) -> Option<u64> {
        let mut nodes_before = self.number("SLURM_NODEID").unwrap_or(0);
        for run in self.0(name)?.split(',') {
            let (tasks, nodes) = run.trim_end_matches(')').split_once("(x").unwrap_or((run, "1"));
            match nodes_before.checked_sub(nodes.parse().ok()?) {
                Some(rest) => nodes_before = rest,
                None => return tasks.parse().ok().filter(|&tasks| tasks > 0),
            }
        }
        None
    }

    /// How many tasks share the node. A batch script has it to itself until it calls `srun`.
    fn tasks_here(&self) -> u64 {
        let is_script = self.0("ENVIRONMENT").is_some_and(|kind| kind == "BATCH")
            && self.0("SLURM_STEP_ID").is_none();
        let of_job = || {
            let nodes = self.number("SLURM_NNODES").unwrap_or(1);
            let evenly = || Some(self.number("SLURM_NTASKS")?.div_ceil(nodes));
            self.for_this_node("SLURM_TASKS_PER_NODE").or_else(evenly).filter(|_| !is_script)
        };
        self.for_this_node("SLURM_STEP_TASKS_PER_NODE").or_else(of_job).unwrap_or(1)
    }

    fn cpus(&self) -> Option<u64> {
        let share = || Some((self.number("SLURM_CPUS_ON_NODE")? / self.tasks_here()).max(1));
        self.number("SLURM_CPUS_PER_TASK").or_else(share)
    }

    /// This task's share of what is granted, or else of all the `node` has.
    fn memory(&self, node: u64) -> u64 {
        let by_cpu = self
            .number("SLURM_MEM_PER_CPU")
            .map(|each| each.saturating_mul(self.cpus().unwrap_or(1)));
        let share = || Some(self.number("SLURM_MEM_PER_NODE")? / self.tasks_here());
        let granted = by_cpu.or_else(share).map(|megabytes| megabytes.saturating_mul(1 << 20));
        granted.unwrap_or(node / self.tasks_here()).min(node)
    }
}

pub(crate) fn default_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    slurm().cpus().map_or(cores, |granted| cores.min(granted as usize))
}

/// The tighter of the limits that `ulimit -v` and `ulimit -d` have set, if any.
pub(crate) fn address_space() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let limit = |name| limits.split_once(name)?.1.split_whitespace().next()?.parse().ok();
    ["Max address space", "Max data size"].into_iter().filter_map(limit).min()
}

/// Three quarters of the available memory, or of what a control group or Slurm grants.
pub(crate) fn default_memory() -> u64 {
    const WHEN_UNKNOWN: u64 = 2 << 30;
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = match system.available_memory().max(system.total_memory() / 4) {
        0 => WHEN_UNKNOWN,
        bytes => bytes,
    };
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let container = control_group_limit(Path::new("/sys/fs/cgroup"), &groups);
    slurm().memory(machine).min(container.unwrap_or(u64::MAX)) / 4 * 3
}

/// The tightest limit on this process's groups and their ancestors: schedulers nest them.
fn control_group_limit(root: &Path, groups: &str) -> Option<u64> {
    let paths = groups.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    paths
        .flat_map(|path| Path::new(path.trim_start_matches('/')).ancestors())
        .flat_map(|group| {
            let version_1 = root.join("memory").join(group).join("memory.limit_in_bytes");
            [root.join(group).join("memory.max"), root.join(group).join("memory.high"), version_1]
        })
        .filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok())
        .min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_of_a_slurm_step_takes_its_share_of_the_node() {
        let node = "SLURM_CPUS_ON_NODE=16 SLURM_MEM_PER_NODE=8000";
        let cases = [
            ("", 16, 8000),
            ("ENVIRONMENT=BATCH SLURM_TASKS_PER_NODE=8", 16, 8000),
            ("ENVIRONMENT=BATCH SLURM_STEP_ID=0 SLURM_STEP_TASKS_PER_NODE=8", 2, 1000),
            ("SLURM_STEP_TASKS_PER_NODE=8(x2),4 SLURM_NODEID=1", 2, 1000),
            ("SLURM_STEP_TASKS_PER_NODE=8(x2),4 SLURM_NODEID=2", 4, 2000),
            ("SLURM_NTASKS=8 SLURM_NNODES=2", 4, 2000),
            ("SLURM_TASKS_PER_NODE=8 SLURM_CPUS_PER_TASK=1", 1, 1000),
            ("SLURM_TASKS_PER_NODE=8 SLURM_MEM_PER_CPU=100", 2, 200),
        ];
        for (step, cpus, megabytes) in cases {
            let slurm = Slurm(|name: &str| {
                let mut settings = node.split(' ').chain(step.split(' '));
                settings.find_map(|setting| {
                    Some(setting.strip_prefix(name)?.strip_prefix('=')?.to_owned())
                })
            });
            assert_eq!(
                (slurm.cpus(), slurm.memory(u64::MAX)),
                (Some(cpus), megabytes << 20),
                "{step}"
            );
        }
    }

    #[test]
    fn tasks_share_a_node_whose_memory_slurm_does_not_count() {
        let step = |name: &str| (name == "SLURM_STEP_TASKS_PER_NODE").then(|| "8".to_owned());
        assert_eq!(Slurm(step).memory(8000), 1000);
        assert_eq!(Slurm(|_: &str| None).memory(8000), 8000);
    }

    #[test]
    fn the_tightest_ancestor_sets_the_limit() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("slurm/job/step")).unwrap();
        for (group, limit) in
            [("slurm", "9000\n"), ("slurm/job", "5000\n"), ("slurm/job/step", "max")]
        {
            fs::write(root.path().join(group).join("memory.max"), limit).unwrap();
        }
        assert_eq!(control_group_limit(root.path(), "0::/slurm/job/step\n"), Some(5000));
        fs::write(root.path().join("slurm/memory.high"), "4000").unwrap();
        assert_eq!(control_group_limit(root.path(), "0::/slurm/job/step\n"), Some(4000));
        assert_eq!(control_group_limit(root.path(), "0::/other\n"), None);
    }
}
