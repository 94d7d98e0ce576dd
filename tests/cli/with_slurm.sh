#!/usr/bin/env bash
# Runs a command beside a one-node Slurm: with_slurm.sh COMMAND...
#
# Both live in network and process namespaces of their own, so the cluster is on loopback alone, and
# nothing of it outlives the command. Where that cannot be done, it says why and exits with 77.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

skip() {
  echo "Skipped: $1"
  exit 77
}

if [[ -z ${SPINDRIFT_TEST_CLUSTER-} ]]; then
  ((EUID == 0)) || skip "starting Slurm needs root."
  for program in slurmctld slurmd sbatch munged ip; do
    command -v $program >/dev/null || skip "$program is not installed."
  done
  apart=(unshare --net --pid --fork --kill-child --mount-proc)
  "${apart[@]}" true || skip "this machine gives no namespaces."
  folder=$(mktemp -d /tmp/slurm.XXXXXX) # A socket's path must be short.
  trap 'rm -rf "$folder"' EXIT
  SPINDRIFT_TEST_CLUSTER=$folder "${apart[@]}" "$0" "$@"
  exit
fi

folder=$SPINDRIFT_TEST_CLUSTER
# With 127.0.0.1 alone, the resolver takes the machine for one with no IPv4.
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mkdir -p "$folder/state" "$folder/spool"
chmod 755 "$folder"
host=$(hostname -s)
export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<CONFIGURATION
ClusterName=spindrift
SlurmctldHost=$host(127.0.0.1)
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=ALL Default=YES
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
MaxArraySize=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
AuthInfo=socket=$folder/munge.socket,cred_expire=5
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/controller.pid
SlurmdPidFile=$folder/node.pid
SlurmctldLogFile=$folder/controller.log
SlurmdLogFile=$folder/node.log
CONFIGURATION

mungekey --create --keyfile="$folder/munge.key"
munged --force --origin=127.0.0.1 --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
  --pid-file="$folder/munge.pid" --log-file="$folder/munge.log" --seed-file="$folder/munge.seed"
slurmctld
slurmd
until [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; do
  ((SECONDS < 60)) || { cat "$folder"/*.log && exit 1; }
  sleep 0.1
done
"$@"
