#!/bin/bash
# Runs a command beside a one-machine Slurm cluster, then stops the cluster:
#
#     sudo apt-get install --no-install-recommends slurmctld slurmd slurm-client munge iproute2
#     sudo scripts/with-slurm.sh sinfo
#
# The daemons and the command share a network namespace that has only loopback, and keep their files in a temporary
# folder, so a cluster that the machine already belongs to is not touched.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "usage: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi
if [ -z "${OVERSHARE_SLURM_NAMESPACE:-}" ]; then
  OVERSHARE_SLURM_NAMESPACE=1 exec unshare --net --uts "$0" "$@"
fi

hostname localhost
ip link set lo up
# Slurm resolves no address, not even 127.0.0.1, on a machine that has no other.
ip address add 127.0.0.2/8 dev lo

dir=$(mktemp -d)
daemons=()
stop() {
  timeout 5 scancel --user root 2>/dev/null || true
  for _ in $(seq 40); do
    [ -n "$(timeout 2 squeue --noheader 2>/dev/null)" ] || break
    sleep 0.5
  done
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$dir"
}
trap stop EXIT

mkdir "$dir/state" "$dir/spool"
(umask 077 && head -c 128 /dev/urandom >"$dir/key")
export SLURM_CONF=$dir/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=overshare
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$dir/munge.socket
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
CONF

start() {
  "$@" >>"$dir/daemons.log" 2>&1 &
  daemons+=($!)
}
await() {
  for _ in $(seq 300); do
    "$@" && return
    sleep 0.2
  done
  echo "Slurm did not start:" >&2
  cat "$dir/daemons.log" >&2
  exit 1
}
node_is_idle() { [ "$(sinfo --noheader --format %T 2>/dev/null)" = idle ]; }

start munged --foreground --force --socket "$dir/munge.socket" --key-file "$dir/key" \
  --pid-file "$dir/munged.pid" --seed-file "$dir/seed"
await test -S "$dir/munge.socket"
start slurmctld -D
start slurmd -D -N node
await node_is_idle

"$@"
