cause 'The two interfaces of the inline pair are not set up for forwarding' likely answers-ips sensor-only order=3250
shown_by=suricata.inline
