//! The defaults that come from the machine or its container.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

fn variable(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.trim().parse().ok().filter(|&number| number > 0)
}

/// Slurm says what it has granted even where it does not enforce that.
fn slurm_cpus() -> Option<u64> {
    variable("SLURM_CPUS_PER_TASK").or_else(|| variable("SLURM_CPUS_ON_NODE"))
}

fn slurm_memory() -> Option<u64> {
    let by_cpu = || variable("SLURM_MEM_PER_CPU")?.checked_mul(slurm_cpus().unwrap_or(1));
    by_cpu().or_else(|| variable("SLURM_MEM_PER_NODE"))?.checked_mul(1 << 20)
}

pub(crate) fn default_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    slurm_cpus().map_or(cores, |granted| cores.min(granted as usize))
}

/// The limit that `ulimit -v` has set, if any.
pub(crate) fn address_space() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    limits.split_once("Max address space")?.1.split_whitespace().next()?.parse().ok()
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
    container.into_iter().chain(slurm_memory()).fold(machine, u64::min) / 4 * 3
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
