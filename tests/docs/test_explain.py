"""`suritune explain` prints a section's words and commands, and none of its markup."""

from product import PROJECT, run

PAGE = """\
.. recommendation:: nic.pause

Why, as :ref:`experiment-ring-size`, :doc:`packet` and :ref:`the
ring <nic-ring>` show. See :rec:`nic.mtu`, and ``cat <file>``.

.. graphviz::
   :alt: A card
   :caption: A long
      caption

   digraph {

     card -> ring
   }

.. output:: suritune check --only nic.pause
   :lines: 1-3

.. code-block:: sh
   :not-run: the lab has
      no BMC

   echo `date` **
   :run: this

.. _a-label:

.. code-block:: ini
   :file: /etc/x.conf

   a=1

- An item.

  .. code-block:: yaml
     :suricata: 8

     runmode: workers

**Exceptions.** None.

Another title
-------------

Other text.
"""
PRINTED = """
Why, as the experiment ring-size, packet.html and the
ring show. See nic.mtu, and cat <file>.

   suritune check --only nic.pause

   echo `date` **
   :run: this

In /etc/x.conf:

   a=1

- An item.

  For Suricata 8:

     runmode: workers

Exceptions. None.
"""


def test_every_kind_of_markup(awk):
    done = run(
        "awk", "-v", "id=nic.pause", "-f", PROJECT / "scripts/reports/section.awk", input=PAGE, env=awk
    )
    assert (done.stdout, done.stderr) == (PRINTED, "")
