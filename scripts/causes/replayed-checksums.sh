# A capture file from the sending host has unfinished checksums, and Suricata leaves such packets out. Read it with -k none.

cause 'The capture file has bad checksums, so its streams are not inspected' likely answers-alerts typical_percent=50 order=3110
needs=(LOG.said_bad-checksums)
signs=('packets have an invalid checksum, consider setting pcap-file.checksum-checks')
explains=(checksums)

# Suricata gives this advice only from a tenth of the packets on.
detect() { [[ ${LOG['said_bad-checksums']} != *consider* ]] || unmet "the log says '${LOG['said_bad-checksums']%%,*}'"; }

remedy() { advise "The file was recorded on a host that uses checksum offload. Read it again with 'suricata -k none -r FILE'."; }
