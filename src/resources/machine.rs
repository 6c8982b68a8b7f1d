//! The defaults that come from the machine or its container.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

pub(crate) fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Three quarters of the available memory, or of the control group's limit if that is less.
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
    container.map_or(machine, |limit| limit.min(machine)) / 4 * 3
}

/// The tightest limit on this process's groups and their ancestors: schedulers nest them.
fn control_group_limit(root: &Path, groups: &str) -> Option<u64> {
    let paths = groups.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    paths
        .flat_map(|path| Path::new(path.trim_start_matches('/')).ancestors())
        .flat_map(|group| {
            let version_1 = root.join("memory").join(group).join("memory.limit_in_bytes");
            [root.join(group).join("memory.max"), version_1]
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
        assert_eq!(control_group_limit(root.path(), "0::/other\n"), None);
    }
}
