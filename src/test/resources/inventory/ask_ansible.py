"""Answers a JSON list of {inventory, patterns} with Ansible's own code, in one process."""
import json
import sys

import ansible.inventory.group
from ansible.cli.inventory import INTERNAL_VARS
from ansible.errors import AnsibleError
from ansible.inventory.manager import InventoryManager
from ansible.parsing.ajson import AnsibleJSONEncoder
from ansible.parsing.dataloader import DataLoader
from ansible.vars.manager import VariableManager


class OrderedSet(dict):
    def __init__(self, items=()):
        self.update(items)

    def add(self, item):
        self[item] = None

    def update(self, items):
        for item in items:
            self.add(item)

    def remove(self, item):
        del self[item]

    def difference_update(self, items):
        for item in items:
            self.pop(item, None)


# Ansible walks sibling groups in the order of a set, which differs from run to run. Pin it to the file's order.
ansible.inventory.group.set = OrderedSet


def select(inventory, pattern):
    try:
        return [host.name for host in inventory.get_hosts(pattern)]
    except AnsibleError:
        return "error"


def answer(question):
    loader = DataLoader()
    loader.set_vault_secrets([])
    inventory = InventoryManager(loader, [question["inventory"]])
    manager = VariableManager(loader, inventory)
    hosts = {h.name: manager.get_vars(host=h, include_hostvars=False, stage="all") for h in inventory.get_hosts()}
    return {
        "variables": {name: {k: v for k, v in found.items() if k not in INTERNAL_VARS} for name, found in hosts.items()},
        "groups": {name: found["group_names"] for name, found in hosts.items()},
        "selected": {pattern: select(inventory, pattern) for pattern in question["patterns"]},
    }


with open(sys.argv[1], encoding="utf-8") as questions:
    answers = [answer(question) for question in json.load(questions)]
print(json.dumps(answers, cls=AnsibleJSONEncoder, preprocess_unsafe=True))
